"""What makes a test and student code seem to share one process: stand-ins, copied values, streams, files and patches.

A `Session` is the way in. The other end of the pipe is `grader.sandbox.inside`.
"""
