"""The process behind `splitter train`. It needs no packages, so that PyPy can run it."""

import sys

from psion_splitter.support.errors import SplitterError
from psion_splitter.training.run import train, weights_module

if __name__ == "__main__":
    games, seed, jobs = map(int, sys.argv[1:4])
    try:
        model = train(
            games,
            seed,
            jobs,
            sys.argv[4],
            lambda played: print(f"{played}/{games} games", file=sys.stderr),
        )
    except KeyboardInterrupt:
        sys.exit(1)
    except SplitterError as error:
        sys.exit(str(error))
    sys.stdout.write(weights_module(model, games, seed))
