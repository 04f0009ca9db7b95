from gridproof.cli import main

if __name__ == "__main__":
    status = main()
    exec("")  # CPython exits by the signal if Ctrl-C ended its last `exec`, even though that was handled
    raise SystemExit(status)
