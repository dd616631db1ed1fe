#include "web/live_hand.h"

#include "base/json.h"
#include "env/notation.h"
#include "web/advice.h"
#include "web/result_card.h"

namespace zimo {

LiveHand::LiveHand(const Room& room, const Deal& deal, const Agent& opponent,
                   const Agent& adviser, Random random)
    : opponent_(&opponent),
      adviser_(&adviser),
      random_(random),
      record_{deal, {}},
      table_(room, deal) {
  LetBotsPlay();
}

Status LiveHand::Play(Action action) {
  if (table_.done()) return BadInput("the hand is over");
  if (!table_.legal().Has(action)) {
    return BadInput(ActionText(action),
                    " is illegal; you may: ", ActionsText(table_.legal()));
  }
  scenes_.clear();
  ++player_decisions_;
  Apply(action);
  LetBotsPlay();
  return Ok();
}

Json LiveHand::ToJson() const {
  const Room& room = table_.room();
  Json json = {{"frames", Json::array()}};
  for (const Scene& scene : scenes_) {
    json["frames"].push_back(SceneToJson(room, record_.deal, scene));
  }
  if (table_.done()) {
    json["record"] = RecordToJson(room, record_);
    json["result"] = ResultCardToJson(room, record_);
  } else {
    const SeatView view = table_.view();
    json["choices"] = ChoicesToJson(Advise(*adviser_, view, player_decisions_));
    json["waits"] = WaitsToJson(view);
  }
  return json;
}

void LiveHand::Apply(Action action) {
  const bool face_down = table_.room().rules().ready_face_down &&
                         table_.view().notes().declared == Declared::kDeclaring;
  if (action.kind() == ActionKind::kDiscard && !face_down) {
    scenes_.push_back(PlayerScene().AfterDiscard(action.tile()));
  }
  record_.actions.push_back(action);
  table_.Apply(action);
}

void LiveHand::LetBotsPlay() {
  while (!table_.done() && table_.seat_to_act() != kPlayerSeat) {
    const SeatView view = table_.view();
    // Only a seat that could claim or win is asked at these moments, so
    // showing one would tell on its hand.
    // Nor is there anything to see of the opening choices.
    if (!view.offered() && !view.in_sea() && !view.table().InOpening() &&
        view.table().phase != Phase::kReady) {
      scenes_.push_back(PlayerScene());
    }
    Apply(opponent_->Decide(view, random_));
  }
  scenes_.push_back(table_.done() ? OpenScene(table_) : PlayerScene());
}

Scene LiveHand::PlayerScene() const {
  Scene scene = PublicScene(table_);
  scene.Reveal(table_.ViewOf(kPlayerSeat));
  return scene;
}

}  // namespace zimo
