// The two ways into libzimo_train.so. The arguments are `zimo train ...`,
// whole, and each returns the exit status.

#include <malloc.h>

#include <array>
#include <iostream>

#include "agents/checkpoint/checkpoint_file.h"
#include "cli/check_device_flags.h"
#include "cli/train_command.h"
#include "training/load_torch.h"

namespace zimo {
namespace {

int RunTrainer(int argc, char** argv, ProcessGroup& group) {
  // Tensors of a few megabytes come and go constantly. By default each would be
  // handed back to the system, and paid for again in page faults.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  ReadCheckpointsWith(ReadCheckpointBot);
  const auto maker = [&](Learning learning) {
    return [&group, learning] { return MakeTrainCommand(group, learning); };
  };
  const std::array<CommandEntry, 3> commands = {
      {{"train", kTrainSummary, maker(Learning::kSelfPlay)},
       {"imitate", kImitateSummary, maker(Learning::kFromLogs)},
       {"check-device", kCheckDeviceSummary, MakeCheckDeviceCommand}}};
  return RunCommandLine(commands, argc, argv);
}

StatusOr<std::unique_ptr<ProcessGroup>> JoinGroup(const char* name,
                                                  const char* device) {
  ZIMO_ASSIGN_OR_RETURN(const Torch* torch, LoadTorch());
  return torch->JoinGroup(name, device);
}

}  // namespace
}  // namespace zimo

// For train_main.cc.
extern "C" [[gnu::visibility("default")]] int ZimoTrain(int argc, char** argv) {
  zimo::ProcessGroup alone;
  return zimo::RunTrainer(argc, argv, alone);
}

// For python/zimo/distributed.py, which has set up the process group `name`.
extern "C" [[gnu::visibility("default")]] int ZimoTrainInGroup(
    const char* name, const char* device, int argc, char** argv) {
  const auto group = zimo::JoinGroup(name, device);
  if (group.ok()) return zimo::RunTrainer(argc, argv, **group);
  std::cerr << "zimo: " << group.status().message() << "\n";
  return 1;
}
