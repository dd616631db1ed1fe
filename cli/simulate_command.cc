#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/roster.h"
#include "base/json.h"
#include "cli/bots_own_rules.h"
#include "cli/commands.h"
#include "cli/exec_flags.h"
#include "cli/output.h"
#include "cli/output_file.h"
#include "cli/progress.h"
#include "cli/stop_signal.h"
#include "env/table/match.h"
#include "env/table/record.h"
#include "env/table/table.h"
#include "logs/log_writer.h"
#include "proto/rules_file.h"

namespace zimo {
namespace {

class SimulateCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Rules(rules_);
    flags.Texts("--agent", agents_,
                "The agent in every seat, greedy by default. Or repeat it, "
                "once for each seat from seat 0");
    flags.Number("--hands", hands_, 1, 1'000'000'000,
                 "Hands to play, in matches by the dealer rule");
    flags.Text("--format", format_, "record, or log for a game server's form");
    flags.Seed(seed_);
    flags.Text("--out", out_,
               "The JSON Lines file to write, perhaps .gz; or - to print it");
    flags.Require("--out");
    flags.AnyRules(any_rules_);
    DeclareExecFlags(flags, exec_);
    flags.Json(json_);
    flags.Examples(
        "  zimo simulate --rules hefei --hands 100 --out hands.jsonl\n"
        "  zimo simulate --rules ningdu:players=2 --agent planner --agent "
        "greedy --out -");
  }

  FileUse Files() const override {
    return {.rules = {rules_}, .agents = agents_, .outputs = {out_}};
  }

  Status Run(const Flags& flags) override {
    format_ = Lowercase(format_);
    if (format_ != "record" && format_ != "log") {
      return BadInput("unknown format ", Quoted(format_),
                      "; choose from record, log");
    }
    ZIMO_ASSIGN_OR_RETURN(const Rules named,
                          LoadRules(rules_, flags.encoding()));
    ZIMO_ASSIGN_OR_RETURN(
        const Rules rules,
        RulesForAgents(flags, named, agents_, CoverageFor(any_rules_)));
    ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(rules));
    ZIMO_ASSIGN_OR_RETURN(const Seats seats, SeatAgents(rules));
    if (IsStandardOutput(out_)) return Play(room, seats, PrintLine);

    CatchStopSignals();
    ZIMO_ASSIGN_OR_RETURN(const auto file, OutputFile::Create(out_));
    ZIMO_RETURN_IF_ERROR(Play(room, seats, [&](std::string_view line) {
      if (StopRequested()) return Failure("stopped; ", out_, " is unchanged");
      return file->Write(absl::StrCat(line, "\n"));
    }));
    ZIMO_RETURN_IF_ERROR(file->Commit());
    return PrintLine(
        json_ ? PrintJson({{"hands", hands_}, {"out", out_}})
              : absl::StrCat("Recorded ", hands_, " hands in ", out_));
  }

 private:
  using Seats = std::vector<std::shared_ptr<const Agent>>;

  StatusOr<Seats> SeatAgents(const Rules& rules) {
    if (agents_.empty()) agents_ = {"greedy"};
    if (agents_.size() != 1 && std::ssize(agents_) != rules.players) {
      return BadInput("--agent is given ", agents_.size(), " times; give it ",
                      "once, or once for each of the ", rules.players,
                      " seats");
    }
    exec_.interrupted = StopRequested;
    Seats seats;
    for (const std::string& name : agents_) {
      ZIMO_ASSIGN_OR_RETURN(
          seats.emplace_back(),
          MakeAgentOrProgram(name, rules, CoverageFor(any_rules_), exec_));
    }
    seats.resize(rules.players, seats[0]);
    agents_.resize(rules.players, std::string(agents_[0]));
    return seats;
  }

  Status Play(const Room& room, const Seats& seats,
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
        const Seat seat = table.seat_to_act();
        const Action action = seats[seat]->Decide(table.view(), random);
        if (const Status status = seats[seat]->status(); !status.ok()) {
          return status.In(absl::StrCat("hand ", hand + 1, ", seat ", seat));
        }
        table.Apply(record.actions.emplace_back(action));
      }
      next = table.outcome().next;
      ZIMO_RETURN_IF_ERROR(
          write(PrintJson(format_ == "log" ? RecordToLog(room, record, agents_)
                                           : RecordToJson(room, record))));
      progress.Show(static_cast<double>(hand) / static_cast<double>(hands_),
                    absl::StrCat(hand, " of ", hands_));
    }
    return Ok();
  }

  std::string rules_ = "ningdu";
  std::vector<std::string> agents_;
  ExecOptions exec_;
  std::int64_t hands_ = 16;
  std::uint64_t seed_ = 0;
  std::string format_ = "record";
  std::string out_;
  bool any_rules_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeSimulateCommand() {
  return std::make_unique<SimulateCommand>();
}

}  // namespace zimo
