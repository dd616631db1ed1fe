#include "web/review.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/json.h"
#include "env/notation.h"
#include "env/table/table.h"
#include "web/advice.h"
#include "web/judgement.h"
#include "web/log_gaps.h"
#include "web/result_card.h"
#include "web/saved_log.h"
#include "web/scene.h"

namespace zimo {
namespace {

Json PlayedToJson(const Room& room, const Ranking& ranking, Action action) {
  const Judgement judgement = Judge(room, ranking, action);
  Json json = {{"played", ActionText(action)}, {"mistake", judgement.mistake}};
  if (judgement.lost) json["lost"] = *judgement.lost;
  return json;
}

// A table draws by itself, so where a log stops it may have gone on to a tile
// that the log never showed.
bool DrewPastTheLog(const Table& table, const Log& log) {
  const Room& room = table.room();
  const int drawn = room.wall_size() - TilesSetAside(room.rules()) -
                    kDealtTiles * room.players() -
                    table.public_state().tiles_left -
                    static_cast<int>(table.held_back().size());
  return drawn > std::ranges::count_if(log.events, &LogEvent::is_draw);
}

}  // namespace

Json ReviewHand(const LoggedHand& hand, const Agent& agent) {
  const Room& room = *hand.room;
  const Record& record = hand.verdict.record;
  const std::optional<Log>& log = hand.log;
  const LogGaps gaps = log ? LogGaps::Of(room.rules(), *log) : LogGaps();
  Json steps = Json::array();
  std::array<int, kMaxPlayers> decisions = {};
  Table table(room, record.deal);
  Scene before_draw = OpenScene(table, gaps).BeforeFirstDraw();
  for (const Action action : record.actions) {
    const Seat seat = table.seat_to_act();
    Scene scene = OpenScene(table, gaps);
    scene.turn = seat;
    const Ranking ranking = Advise(agent, table.view(), decisions[seat]++);
    // A log need not say what a seat answered if its claim would have lost.
    const bool unknown = log && hand.verdict.unknown[steps.size()];
    Json& step =
        steps.emplace_back(unknown ? Json{{"mistake", false}}
                                   : PlayedToJson(room, ranking, action));
    step["choices"] = ChoicesToJson(ranking);
    step["seat"] = seat;
    step["frame"] = SceneToJson(room, record.deal, scene);
    before_draw = action.kind() == ActionKind::kDiscard
                      ? scene.AfterDiscard(action.tile())
                      : scene;
    table.Apply(action);
  }

  const bool overran = log && DrewPastTheLog(table, *log);
  Scene end = overran ? before_draw : OpenScene(table, gaps);
  Json json = {{"steps", steps}};
  if (table.done() && !overran) {
    json["result"] = ResultCardToJson(room, record, gaps);
    if (!end.scores && log && std::ssize(log->scores) == room.players()) {
      std::ranges::copy(log->scores, end.scores.emplace(Scores{}).begin());
      json["result"]["scores_from_log"] = true;
    }
  }
  json["end"] = SceneToJson(room, record.deal, end);
  if (log) {
    json["players"] = log->players;
    json["record"] = SavedLogToJson(room.rules(), *log);
  } else if (table.done()) {
    json["record"] = RecordToJson(room, record);
  }
  if (!hand.id.is_null()) {
    json["id"] = hand.id;
    if (json.contains("record")) json["record"]["id"] = hand.id;
  }
  return json;
}

}  // namespace zimo
