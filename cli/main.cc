// The `zimo` program.

#include <unistd.h>

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "agents/checkpoint/checkpoint_file.h"
#include "base/file.h"
#include "cli/check_device_flags.h"
#include "cli/command.h"
#include "cli/commands.h"
#include "cli/train_flags.h"

namespace zimo {
namespace {

std::vector<char*>& Arguments() {
  static auto* const kArguments = new std::vector<char*>;
  return *kArguments;
}

// The trainer is a program of its own, so that it can load LibTorch: see
// train_main.cc. Its flags are declared here too, for their help.
template <typename TrainerFlags>
class HandOver : public Command {
 public:
  explicit HandOver(TrainerFlags flags) : flags_(std::move(flags)) {}

  void Declare(Flags& flags) override { flags_.Declare(flags); }

  FileUse Files() const override { return flags_.Files(); }

  Status Run(const Flags& /*flags*/) override {
    const std::string trainer = std::filesystem::read_symlink("/proc/self/exe")
                                    .replace_filename("zimo-train");
    execv(trainer.c_str(), Arguments().data());
    return Failure("cannot start ", trainer, ": ", LastSystemError());
  }

 private:
  TrainerFlags flags_;
};

template <typename TrainerFlags, auto... kArguments>
std::unique_ptr<Command> MakeHandOver() {
  return std::make_unique<HandOver<TrainerFlags>>(TrainerFlags(kArguments...));
}

std::vector<CommandEntry> Commands() {
  return {
      {"train", kTrainSummary, MakeHandOver<TrainFlags, Learning::kSelfPlay>},
      {"imitate", kImitateSummary,
       MakeHandOver<TrainFlags, Learning::kFromLogs>},
      {"eval", "Measure one agent against another on duplicate walls",
       MakeEvalCommand},
      {"bench", "Measure the environment's steps per second", MakeBenchCommand},
      {"serve", "Answer snapshots with a bot's decisions", MakeServeCommand},
      {"export", "Write a bot as a file, an ONNX model, an SDK or for Botzone",
       MakeExportCommand},
      {"botzone", "Play Chinese Official by Botzone's protocol",
       MakeBotzoneCommand},
      {"play", "Play against bots in a browser, and review hands",
       MakePlayCommand},
      {"rules", "List the presets, or print rules as a file", MakeRulesCommand},
      {"score", "Value a winning hand", MakeScoreCommand},
      {"hint", "Show a hand's distance, waits and best discards",
       MakeHintCommand},
      {"analyze", "Value each action in a position by playing it out",
       MakeAnalyzeCommand},
      {"economy", "Report how points move in a room", MakeEconomyCommand},
      {"simulate", "Record hands played by an agent", MakeSimulateCommand},
      {"replay", "Referee scripted or recorded hands", MakeReplayCommand},
      {"audit", "Check a game server's logs against the rules",
       MakeAuditCommand},
      {"report", "Chart training runs in one HTML page", MakeReportCommand},
      {"check-device", kCheckDeviceSummary, MakeHandOver<CheckDeviceFlags>},
      {"soak", "Check the engine's invariants over a great many hands",
       MakeSoakCommand},
  };
}

}  // namespace
}  // namespace zimo

int main(int argc, char** argv) {
  zimo::Arguments().assign(argv, argv + argc + 1);
  zimo::ReadCheckpointsWith(zimo::ReadCheckpointBot);
  return zimo::RunCommandLine(zimo::Commands(), argc, argv);
}
