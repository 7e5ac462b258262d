"""The published file is drafted from the last one, and must owe nothing to it."""

import random
import stat

import pytest

from povwatch.pipeline.next_copy import NextCopy

SIZES = (0, 1, 262_144, 262_145, 900_000)


@pytest.mark.parametrize("seed", range(20))
def test_the_draft_equals_its_source_whatever_was_published(tmp_path, seed):
    chance = random.Random(seed)
    published, source = tmp_path / "published", tmp_path / "source"
    content = bytearray(chance.randbytes(max(SIZES)))
    if seed:
        published.write_bytes(content[: chance.choice(SIZES)])
    for _ in range(chance.randrange(3)):
        content[chance.randrange(len(content))] ^= 1
    source.write_bytes(content[: chance.choice(SIZES)])
    with NextCopy(published) as copy:
        copy.begin()
        assert copy.finish(source).read_bytes() == source.read_bytes()


def test_a_killed_runs_draft_is_not_reused_and_an_unused_one_is_not_left(tmp_path):
    published, stale = tmp_path / "published", tmp_path / ".published.draft"
    published.write_bytes(b"last")
    stale.touch()
    stale.chmod(0o666)
    with NextCopy(published) as copy:
        copy.begin()
        assert not copy.finish(published).stat().st_mode & stat.S_IRWXO
    assert list(tmp_path.iterdir()) == [published]
