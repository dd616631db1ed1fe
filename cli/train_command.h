// The trainer's commands, which are linked apart from the others.

#ifndef ZIMO_CLI_TRAIN_COMMAND_H_
#define ZIMO_CLI_TRAIN_COMMAND_H_

#include <memory>

#include "cli/command.h"
#include "cli/train_flags.h"
#include "training/process_group.h"

namespace zimo {

// `train` or `imitate`. The group must outlive it.
std::unique_ptr<Command> MakeTrainCommand(ProcessGroup& group,
                                          Learning learning);
std::unique_ptr<Command> MakeCheckDeviceCommand();

}  // namespace zimo

#endif  // ZIMO_CLI_TRAIN_COMMAND_H_
