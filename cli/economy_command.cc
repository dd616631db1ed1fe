#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "agents/roster.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "env/rules/presets.h"
#include "env/rules/rules_json.h"
#include "eval/economy.h"
#include "proto/rules_file.h"

namespace zimo {
namespace {

std::string EconomyTable(const Json& entries, std::string_view heading,
                         std::string_view share, std::string_view points) {
  std::string text =
      absl::StrFormat("\n\n%-31s %10s %12s", heading, share, points);
  for (const Json& entry : entries) {
    absl::StrAppendFormat(
        &text, "\n%-31s %9.2f%% %12s", entry["name"].get<std::string>(),
        100 * entry["share"].get<double>(),
        entry["times"] == 0
            ? "-"
            : absl::StrFormat("%.1f", entry["mean_points"].get<double>()));
  }
  return text;
}

std::string EconomyText(const Json& json) {
  const auto number = [&json](const char* name) {
    return json[name].get<double>();
  };
  return absl::StrFormat(
             "Drawn hands    %.1f%%\n"
             "Wins           %.2f a hand, %.0f%% self-drawn, paid %.1f on "
             "average\n"
             "Dealer's edge  %+.2f ± %.2f a hand\n"
             "Spread         %.1f, the standard deviation of a seat's hand\n"
             "Worst loss     %.0f in one hand; the best gain is %.0f",
             100 * number("drawn"), number("wins_per_hand"),
             100 * number("self_drawn"), number("mean_win"),
             number("dealer_edge"), number("dealer_edge_ci95"),
             number("spread"), number("worst_loss"), number("best_gain")) +
         EconomyTable(json["patterns"], "pattern", "of wins", "win is paid") +
         EconomyTable(json["payments"], "payment", "of hands", "then moves");
}

class EconomyCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Rules(rules_);
    flags.Text("--agent", agent_, "The agent in every seat");
    flags.Number("--hands", hands_, 2, 1'000'000'000,
                 "Hands to play, in matches by the dealer rule");
    flags.Seed(seed_);
    flags.AnyRules(any_rules_);
    flags.Json(json_);
    flags.Examples(
        "  zimo economy --rules guizhou\n"
        "  zimo economy --rules room.textproto --agent planner --hands 2000");
  }

  FileUse Files() const override {
    return {.rules = {rules_}, .agents = {agent_}};
  }

  Status Run(const Flags& flags) override {
    ZIMO_ASSIGN_OR_RETURN(const Rules rules,
                          LoadRules(rules_, flags.encoding()));
    ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(rules));
    ZIMO_ASSIGN_OR_RETURN(const auto agent,
                          MakeAgent(agent_, rules, CoverageFor(any_rules_)));
    ZIMO_ASSIGN_OR_RETURN(const Economy economy, Measure(room, *agent));
    Json json = {{"rules", RulesToShortJson(rules)}, {"agent", agent_}};
    json.update(EconomyToJson(economy));
    if (json_) return PrintLine(PrintJson(json));
    return PrintLine(Cat(hands_, " hands of ", RulesName(rules), ", with ",
                         agent_, " in every seat\n\n", EconomyText(json)));
  }

 private:
  StatusOr<Economy> Measure(const Room& room, const Agent& agent) const {
    Progress progress;
    return MeasureEconomy(room, agent, hands_, seed_, [&](std::int64_t done) {
      progress.Show(static_cast<double>(done) / static_cast<double>(hands_),
                    Cat(done, " of ", hands_));
    });
  }

  std::string rules_ = "ningdu";
  std::string agent_ = "greedy";
  std::int64_t hands_ = 20'000;
  std::uint64_t seed_ = 0;
  bool any_rules_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeEconomyCommand() {
  return std::make_unique<EconomyCommand>();
}

}  // namespace zimo
