from povwatch.cli import main

raise SystemExit(main())
