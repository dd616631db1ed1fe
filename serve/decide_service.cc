#include "serve/decide_service.h"

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "agents/decide_json.h"
#include "base/json.h"
#include "env/query/field_names.h"
#include "env/query/json_fields.h"
#include "env/query/request.h"

namespace zimo {
namespace {

// Memory stays flat however many rules the requests name.
constexpr std::size_t kMostRoomsKept = 256;
constexpr std::size_t kLongestRulesKept = 4096;

// The request's field that names one of several agents.
constexpr std::string_view kAgentField = "agent";

// Takes that field off `ignored_fields`, where the snapshot's reader put it.
void MarkAgentFieldRead(Json& answer) {
  const auto ignored = answer.find("ignored_fields");
  if (ignored == answer.end()) return;
  std::erase_if(ignored->get_ref<Json::array_t&>(), [](const Json& name) {
    return Lowercase(name.get_ref<const std::string&>()) == kAgentField;
  });
  if (ignored->empty()) answer.erase(ignored);
}

// The request with the service's defaults written into it.
Json Completed(const Json& request, const DecideOptions& defaults) {
  Json complete = request;
  const Json* level = FindFilled(request, "level");
  if (level == nullptr || AsInteger(*level) == 0) {
    complete["level"] = defaults.level;
  }
  if (FindFilled(request, "take_wins") == nullptr) {
    complete["take_wins"] = defaults.take_wins;
  }
  if (!IsLoggedInFormat1(request)) {
    complete["format_version"] = kSnapshotFormatVersion;
  }
  return complete;
}

}  // namespace

StatusOr<std::unique_ptr<DecideService>> DecideService::Create(
    const ServiceOptions& options) {
  std::vector<std::shared_ptr<const ServedAgent>> agents;
  for (const AgentSource& source : options.agents) {
    if (std::ranges::count(options.agents, source.name, &AgentSource::name) >
        1) {
      return BadInput("two agents are named ", Quoted(source.name));
    }
    ZIMO_ASSIGN_OR_RETURN(agents.emplace_back(), ServedAgent::Load(source));
  }
  std::unique_ptr<DecideService> service(new DecideService(options));
  ZIMO_RETURN_IF_ERROR(service->Adopt(std::move(agents)));
  return service;
}

StatusOr<Json> DecideService::Answer(const Json& request,
                                     Json* complete) const {
  // One agent without a name of its own leaves nothing to choose.
  const AgentSource& first = options_.agents.front();
  const bool chooses = options_.agents.size() > 1 || first.name != first.agent;
  JsonFields fields(request);
  const std::string name = chooses ? fields.String(kAgentField, "") : "";
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_ASSIGN_OR_RETURN(const auto seating,
                        SeatingFor(*CurrentLineup(), request, name));

  const ServedAgent& served = *seating->served;
  std::shared_ptr<const Agent> agent = seating->agent;
  if (served.source().make_fallible) {
    ZIMO_ASSIGN_OR_RETURN(agent,
                          served.For(seating->room.rules(), options_.coverage));
  }
  const DecideOptions defaults = {
      .level = served.endings().level,
      .take_wins = options_.take_wins || served.endings().take_wins};
  ZIMO_ASSIGN_OR_RETURN(Json answer,
                        AnswerDecide(*agent, seating->room, request, defaults));
  if (chooses) {
    MarkAgentFieldRead(answer);
    answer[kAgentField] = served.source().name;
  }
  if (complete != nullptr) *complete = Completed(request, defaults);
  return answer;
}

std::vector<DecideService::Reloaded> DecideService::Reload() {
  std::vector<Reloaded> results;
  for (std::size_t i = 0; i < options_.agents.size(); ++i) {
    auto agents = CurrentLineup()->agents;
    if (agents[i]->checksum().empty()) continue;
    const auto loaded = ServedAgent::Load(options_.agents[i]);
    Status status = loaded.status();
    if (loaded.ok() && (*loaded)->checksum() != agents[i]->checksum()) {
      agents[i] = *loaded;
      status = Adopt(std::move(agents));
    }
    results.push_back({options_.agents[i].name,
                       std::string(CurrentLineup()->agents[i]->checksum()),
                       status});
  }
  return results;
}

std::shared_ptr<DecideService::Lineup> DecideService::CurrentLineup() const {
  const std::scoped_lock lock(mutex_);
  return lineup_;
}

Status DecideService::Adopt(
    std::vector<std::shared_ptr<const ServedAgent>> agents) {
  auto lineup = std::make_shared<Lineup>(std::move(agents));
  if (!options_.required_rules.is_null()) {
    ZIMO_RETURN_IF_ERROR(
        SeatingFor(*lineup, {{"rules", options_.required_rules}}, "").status());
  }
  const std::scoped_lock lock(mutex_);
  lineup_.swap(lineup);
  return Ok();
}

StatusOr<std::shared_ptr<const DecideService::Seating>>
DecideService::SeatingFor(Lineup& lineup, const Json& request,
                          const std::string& name) const {
  const Json* rules = FindFilled(request, "rules");
  if (rules == nullptr) return ReadRules(request).status();
  const std::pair key(name, PrintJson(*rules));
  {
    const std::scoped_lock lock(lineup.mutex);
    const auto found = lineup.seatings.find(key);
    if (found != lineup.seatings.end()) return found->second;
  }
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
  ZIMO_ASSIGN_OR_RETURN(Seating chosen, Choose(lineup, room, name));
  auto seating = std::make_shared<const Seating>(std::move(chosen));
  if (key.second.size() <= kLongestRulesKept) {
    const std::scoped_lock lock(lineup.mutex);
    if (lineup.seatings.size() == kMostRoomsKept) lineup.seatings.clear();
    lineup.seatings.emplace(key, seating);
  }
  return seating;
}

StatusOr<DecideService::Seating> DecideService::Choose(
    const Lineup& lineup, const Room& room, const std::string& name) const {
  std::vector<std::string> refusals;
  // Even with --any-rules, a bot that knows the rules comes first.
  for (const bool must_know : {true, false}) {
    refusals.clear();
    for (const auto& served : lineup.agents) {
      if (!name.empty() && name != served->source().name) continue;
      if (must_know && options_.coverage == Coverage::kWaived &&
          !served->KnowsWhenInsisting(room.rules())) {
        continue;
      }
      const auto agent = served->For(room.rules(), options_.coverage);
      if (agent.ok()) return Seating{room, served, *agent};
      if (agent.status().code() != StatusCode::kBadInput) return agent.status();
      refusals.push_back(
          lineup.agents.size() == 1
              ? agent.status().message()
              : Cat(served->source().name, ": ", agent.status().message()));
    }
  }
  if (!refusals.empty()) return BadInput(Join(refusals, ". "));
  return BadInput(kAgentField, ": there is none named ", Quoted(name),
                  "; choose from ",
                  Join(options_.agents, ", ", &AgentSource::name));
}

}  // namespace zimo
