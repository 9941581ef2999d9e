# Ctrl-C and a closed terminal reach Jupyter as well as jitlake, and would end it before it had ended its kernels.
# It waits for jitlake's SIGTERM instead. Unlike an ignored signal, a handler is not passed on to its terminals.
import signal

signal.signal(signal.SIGINT, lambda *_: None)
signal.signal(signal.SIGHUP, lambda *_: None)
