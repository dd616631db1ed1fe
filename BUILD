# The root package is empty: every target lives in a folder of its own.
