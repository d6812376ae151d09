"""The program `playaid`. Ctrl-C may come at any line, so nothing is imported until it is provided for."""


def run() -> None:
    try:
        import atexit
        import gc

        # A command keeps most of what it makes, so looking for garbage as often as usual, or at the end, wastes time.
        gc.set_threshold(100_000, 20, 100)
        atexit.register(gc.freeze)
        from playaid.cli.main import app

        app(prog_name="playaid")
    except BaseException as error:
        # While a class or a compiled module is being set up, Ctrl-C comes out as the cause of another error.
        if isinstance(error.__cause__ or error, KeyboardInterrupt):
            raise SystemExit(130) from None
        raise


if __name__ == "__main__":
    run()
