import json
from types import SimpleNamespace

from povwatch.reports.maps import AreaMap


def test_villages_are_shaded_where_neither_the_map_nor_the_data_has_townships(tmp_path):
    features = [
        {
            "properties": {"township": None, "village": village},
            "geometry": {"type": "Polygon", "coordinates": [[[x, 0], [x + 1, 0], [x, 1]]]},
        }
        for x, village in enumerate(["East", "West"])
    ]
    (tmp_path / "map.geojson").write_text(json.dumps({"features": features}))
    run = SimpleNamespace(
        settings=SimpleNamespace(reports=SimpleNamespace(map="map.geojson")),
        workspace=SimpleNamespace(root=tmp_path),
    )
    rows = [
        {"county": None, "township": None, "village": village, "value": value}
        for village, value in (("East", 0.1), ("West", 0.3))
    ]
    assert [shape["shade"] for shape in AreaMap(run).shade(rows)["shapes"]] == [0, 4]
