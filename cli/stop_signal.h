// Turns Ctrl-C and SIGTERM into a request that a command can act on in its own
// time. A second Ctrl-C ends the program at once.

#ifndef ZIMO_CLI_STOP_SIGNAL_H_
#define ZIMO_CLI_STOP_SIGNAL_H_

namespace zimo {

// A signal then also interrupts a blocking read.
void CatchStopSignals();
bool StopRequested();

}  // namespace zimo

#endif  // ZIMO_CLI_STOP_SIGNAL_H_
