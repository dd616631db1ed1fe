#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "agents/roster.h"
#include "base/file.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/stop_signal.h"
#include "env/table/match.h"
#include "env/table/record.h"
#include "env/table/table.h"
#include "proto/rules_file.h"

namespace zimo {
namespace {

class SimulateCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Rules(rules_);
    flags.Text("--agent", agent_, "The agent in every seat");
    flags.Number("--hands", hands_, 1, 1'000'000'000,
                 "Hands to play, in matches by the dealer rule");
    flags.Seed(seed_);
    flags.Text("--out", out_, "The JSON Lines file to write, or - to print it");
    flags.Require("--out");
    flags.AnyRules(any_rules_);
    flags.Json(json_);
    flags.Examples(
        "  zimo simulate --rules hefei --hands 100 --out hands.jsonl");
  }

  Status Run(const Flags& /*flags*/) override {
    ZIMO_ASSIGN_OR_RETURN(const Rules rules, LoadRules(rules_));
    ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(rules));
    ZIMO_ASSIGN_OR_RETURN(const auto agent,
                          MakeAgent(agent_, rules, CoverageFor(any_rules_)));
    if (out_ == "-") return Play(room, *agent, PrintLine);

    CatchStopSignals();
    ZIMO_ASSIGN_OR_RETURN(AtomicFile file, AtomicFile::Create(out_));
    ZIMO_RETURN_IF_ERROR(Play(room, *agent, [&](std::string_view line) {
      if (StopRequested()) return Failure("stopped; ", out_, " is unchanged");
      return file.Write(Cat(line, "\n"));
    }));
    ZIMO_RETURN_IF_ERROR(file.Commit());
    if (out_ == "/dev/stdout") return Ok();
    return PrintLine(json_ ? PrintJson({{"hands", hands_}, {"out", out_}})
                           : Cat("Recorded ", hands_, " hands in ", out_));
  }

 private:
  Status Play(const Room& room, const Agent& agent,
              const std::function<Status(std::string_view)>& write) const {
    Progress progress;
    Random random(StreamSeed(seed_));
    Dealership next;
    for (std::uint64_t hand = 0; hand < static_cast<std::uint64_t>(hands_);
         ++hand) {
      Record record = {
          DealHand(room, Dealing::kMatches, {seed_, 0, hand}, next), {}};
      Table table(room, record.deal);
      while (!table.done()) {
        table.Apply(
            record.actions.emplace_back(agent.Decide(table.view(), random)));
      }
      next = table.outcome().next;
      ZIMO_RETURN_IF_ERROR(write(PrintJson(RecordToJson(room, record))));
      progress.Show(static_cast<double>(hand) / static_cast<double>(hands_),
                    Cat(hand, " of ", hands_));
    }
    return Ok();
  }

  std::string rules_ = "ningdu";
  std::string agent_ = "greedy";
  std::int64_t hands_ = 16;
  std::uint64_t seed_ = 0;
  std::string out_;
  bool any_rules_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeSimulateCommand() {
  return std::make_unique<SimulateCommand>();
}

}  // namespace zimo
