// Binds agents and the arena.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "agents/decide_json.h"
#include "agents/exec_agent.h"
#include "agents/fallible_agent.h"
#include "agents/roster.h"
#include "base/json.h"
#include "env/query/json_fields.h"
#include "env/rules/room_family.h"
#include "env/rules/rules_json.h"
#include "eval/evaluation.h"
#include "python/native/binding.h"
#include "python/native/python_calls.h"

namespace zimo::python {
namespace {

// Asks a policy about one position at a time.
class PolicyAgent : public FallibleAgent {
 public:
  explicit PolicyAgent(const BatchPolicy& policy) : policy_(policy) {}

 protected:
  StatusOr<Action> TryDecide(const SeatView& view,
                             Random& /*random*/) const override {
    Action action;
    const TurnPlace alone;
    ZIMO_RETURN_IF_ERROR(policy_({&view, 1}, {&alone, 1}, {&action, 1}));
    return action;
  }

 private:
  const BatchPolicy& policy_;
};

StatusOr<Json> Play(const Room& room, std::span<const NamedPlayer> players,
                    bool round_robin, const EvaluationOptions& options) {
  const nb::gil_scoped_release released;
  return PlayEvaluation(room, players, round_robin, options);
}

// `given` ends with the opponent, unless it is a round robin.
std::string RunArena(const std::string& rules, nb::tuple given,
                     const std::vector<std::string>& names, bool round_robin,
                     const ComparisonOptions& comparison, bool per_wall) {
  const Room room = Take(Room::Parse(rules));
  PythonCalls calls(std::move(given));
  std::vector<NamedPlayer> players;
  for (const Player& player : calls.players()) {
    players.push_back({names.at(players.size()), player});
  }
  if (players.size() < 2) Check(BadInput("give at least one agent"));
  EvaluationOptions options = {comparison};
  options.comparison.arena.progress = [&](std::int64_t) {
    return calls.CheckSignals();
  };
  Json walls = Json::array();
  if (per_wall) {
    options.each_wall = [&](const Json& wall) {
      walls.push_back(wall);
      return Ok();
    };
  }
  StatusOr<Json> answer = Play(room, players, round_robin, options);
  calls.Finish(answer.status());
  if (per_wall) (*answer)["per_wall"] = std::move(walls);
  return PrintJson(*answer);
}

ComparisonOptions NewComparison(std::int64_t deals, bool matches,
                                std::uint64_t seed, int threads,
                                bool remove_luck, bool until_decided) {
  return {.arena = {.deals = deals,
                    .matches = matches,
                    .seed = seed,
                    .threads = threads},
          .remove_luck = remove_luck,
          .until_decided = until_decided};
}

StatusOr<Json> AnswerAs(const Player& player, const std::string& text) {
  const nb::gil_scoped_release released;
  ZIMO_ASSIGN_OR_RETURN(const Json request, ParseJson(text));
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
  const PolicyAgent one_at_a_time(player.policy);
  return AnswerDecide(player.policy ? one_at_a_time : *player.agent, room,
                      request);
}

std::string DecideSnapshot(nb::handle player, const std::string& text) {
  PythonCalls calls(nb::make_tuple(player));
  const StatusOr<Json> answer = AnswerAs(calls.players()[0], text);
  calls.Finish(answer.status());
  return PrintJson(*answer);
}

SharedAgent NewAgent(const std::string& name, const std::string& rules,
                     bool any_rules, double timeout) {
  return {
      Take(MakeAgentOrProgram(name, Take(ParseRules(rules)),
                              CoverageFor(any_rules), {.seconds = timeout}))};
}

// The file that an agent's name stands for, if any, and what follows its @.
std::tuple<std::optional<std::string>, std::string> BotPath(
    const std::string& name) {
  if (IsExecName(name)) return {std::nullopt, ""};
  const AgentName parsed = Take(ParseAgentName(name));
  if (IsBuiltInAgent(parsed.agent)) return {std::nullopt, ""};
  std::filesystem::path path = parsed.agent;
  if (std::filesystem::is_directory(path)) path /= kBotFileName;
  return {path.string(), name == parsed.agent
                             ? Cat(kHighestLevel)
                             : name.substr(parsed.agent.size() + 1)};
}

void CheckCovers(const std::string& own_rules,
                 const std::vector<std::string>& any_options,
                 const std::string& rules) {
  Check(Take(RoomFamily::Varying(Take(ParseRules(own_rules)), any_options))
            .Covers(Take(ParseRules(rules))));
}

}  // namespace

void BindAgents(nb::module_& module) {
  nb::class_<SharedAgent>(module, "Agent").def(nb::new_(&NewAgent));
  nb::class_<ComparisonOptions>(module, "Comparison")
      .def(nb::new_(&NewComparison));
  module.attr("USUAL_DEALS") = kUsualDeals;
  module.attr("DEALS_TO_DECIDE") = kDealsToDecide;
  module.def("bot_path", BotPath);
  module.def("check_covers", CheckCovers);
  module.def("decide", DecideSnapshot);
  module.def("evaluate", RunArena);
  module.def("is_program",
             [](const std::string& name) { return IsExecName(name); });
}

}  // namespace zimo::python
