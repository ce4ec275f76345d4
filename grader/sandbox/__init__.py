"""The student process: how the judge starts, calls and watches it. `inside/` is what runs on the far side."""
