"""The sample game: a lighthouse has gone out, and somebody wants it to stay that way."""
