import argparse
import sys


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("n", nargs="?", type=int)
    words = [word.lower() for line in sys.stdin for word in line.split()]
    for minus, word in sorted({(-words.count(word), word) for word in words})[: parser.parse_args().n]:
        print(-minus, word, "")


if __name__ == "__main__":
    main()
