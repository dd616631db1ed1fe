#include "web/advice.h"

#include <string>

#include "base/json.h"
#include "base/random.h"
#include "env/notation.h"
#include "env/query/hand_query.h"
#include "env/query/hand_query_json.h"
#include "web/tile_lists.h"

namespace zimo {
namespace {

TileBag TilesShownBy(Action action) {
  switch (action.kind()) {
    case ActionKind::kDiscard:
    case ActionKind::kGive:
      return TileBag().With(action.tile());
    case ActionKind::kChow:
      return Meld{MeldKind::kChow, action.tile()}.Tiles();
    case ActionKind::kPung:
      return Meld{MeldKind::kPung, action.tile()}.Tiles();
    case ActionKind::kKong:
      return Meld{MeldKind::kKong, action.tile()}.Tiles();
    default:
      return {};
  }
}

Json WaitsAfterDiscard(const SeatView& view, Tile tile) {
  PublicState table = view.table();
  PrivateState own = view.own();
  own.tiles.Remove(tile);
  table.face_up.Add(tile);
  own.drawn = kNoTile;
  return HintToJson(HintView({view.room(), table, view.seat(), own}))["waits"];
}

}  // namespace

Ranking Advise(const Agent& agent, const SeatView& view, int decision) {
  Random random(StreamSeed(view.seat(), decision));
  return agent.RankWithPoints(view, random);
}

Json ChoicesToJson(const Ranking& ranking) {
  Json choices = Json::array();
  for (const auto& [action, probability, points] : ranking) {
    const std::string text = ActionText(action);
    choices.push_back({{"action", text},
                       {"kind", text.substr(0, text.find(' '))},
                       {"tiles", TileList(TilesShownBy(action))},
                       {"probability", probability}});
    if (points) choices.back()["points"] = *points;
  }
  return choices;
}

Json WaitsToJson(const SeatView& view) {
  const Hint hint = HintView(view);
  Json after = Json::object();
  for (const Hint::Option& option : hint.discards) {
    if (option.shanten == 0 && view.legal().Has(Action::Discard(option.tile))) {
      after[TileText(option.tile)] = WaitsAfterDiscard(view, option.tile);
    }
  }
  return {{"shanten", hint.shanten},
          {"hopeless", hint.shanten == Hint::kNoWayToWin},
          {"now", HintToJson(hint)["waits"]},
          {"after", after}};
}

}  // namespace zimo
