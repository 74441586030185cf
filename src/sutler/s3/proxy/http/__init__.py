"""HTTP/1.1 on uvloop and llhttp, with only what a proxy needs: raw targets, backpressure and deadlines."""
