#include <cstdint>
#include <iostream>
#include <memory>
#include <string>

#include "agents/roster.h"
#include "cli/commands.h"
#include "env/query/botzone_tiles.h"
#include "env/room.h"
#include "sdk/botzone/interaction.h"

namespace zimo {
namespace {

class BotzoneCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text(
        "--agent", agent_,
        "pretrained, greedy, planner, random, a bot file or a run's folder");
    flags.Seed(seed_);
    flags.AnyRules(any_rules_);
    flags.Examples(
        "  printf '1\\n0 2 1\\n' | zimo botzone\n"
        "  zimo botzone --agent runs/mcr-1");
  }

  FileUse Files() const override { return {.agents = {agent_}}; }

  Status Run(const Flags& /*flags*/) override {
    ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Parse(kBotzoneRules));
    ZIMO_ASSIGN_OR_RETURN(const auto agent, MakeAgent(agent_, room.rules(),
                                                      CoverageFor(any_rules_)));
    return PlayOnBotzone(room, *agent, seed_, std::cin, std::cout);
  }

 private:
  std::string agent_ = "pretrained";
  std::uint64_t seed_ = 1;
  bool any_rules_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeBotzoneCommand() {
  return std::make_unique<BotzoneCommand>();
}

}  // namespace zimo
