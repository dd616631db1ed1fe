#include "agents/decide_json.h"

#include <cmath>
#include <utility>

#include "base/json.h"
#include "env/notation.h"
#include "env/query/json_fields.h"
#include "env/query/position.h"
#include "env/query/request.h"
#include "env/query/snapshot_json.h"

namespace zimo {

StatusOr<Json> AnswerDecide(const Agent& agent, const Room& room,
                            const Json& request,
                            const DecideOptions& defaults) {
  ZIMO_ASSIGN_OR_RETURN(const Request read,
                        ReadRequest(request, Question::kAction, &room.rules()));
  JsonFields fields(read.fields);
  const DecideOptions options = {
      .level = fields.Int("level", kLowestLevel, kHighestLevel, defaults.level),
      .seed = fields.Unsigned("seed", defaults.seed),
      .take_wins = fields.Has("take_wins") ? fields.Flag("take_wins")
                                           : defaults.take_wins};
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        PositionFromRequest(room, read));
  const Decision decision = Decide(agent, position, options);
  ZIMO_RETURN_IF_ERROR(agent.status());

  Json answer = Json::object();
  answer["action"] = ActionText(decision.action);
  answer["ranked"] = RankingToJson(decision.ranked);
  answer["rules_disagree"] = decision.rules_disagree;
  if (decision.rules_disagree) {
    answer["legal_by_rules"] = ActionsToJson(position.by_rules());
  }
  if (!agent.checksum().empty()) answer["bot"] = agent.checksum();
  return read.Answer(answer);
}

Json RankingToJson(const Ranking& ranking) {
  // A float has about seven digits; as a double it would print seventeen.
  constexpr double kSteps = 1e7;
  Json list = Json::array();
  for (const RankedAction& ranked : ranking) {
    Json entry;
    entry["action"] = ActionText(ranked.action);
    entry["probability"] = std::round(ranked.probability * kSteps) / kSteps;
    if (ranked.points) entry["points"] = std::round(*ranked.points * 1e4) / 1e4;
    list.push_back(std::move(entry));
  }
  return list;
}

}  // namespace zimo
