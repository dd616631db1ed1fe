#include "env/critic/hidden_inputs.h"

#include <cstddef>

#include "env/scoring/bonus_tiles.h"

namespace zimo {
namespace {

RivalHand Describe(const Prospect& rival, const Melds& melds,
                   const TileBag& wall) {
  const Outlook& outlook = rival.outlook;
  RivalHand hand;
  hand.missing = outlook.win.missing;
  hand.seven_pairs_missing = outlook.seven_pairs.missing;
  hand.all_pungs_missing = outlook.all_pungs.missing;
  hand.pure_suit_missing = outlook.pure_suit.missing;
  hand.accepts = wall.CountIn(outlook.win.wanted);
  hand.ready = rival.waits != 0;
  hand.outs = wall.CountIn(rival.waits);
  hand.wilds = rival.wilds;
  hand.kong_outs = wall.CountIn(rival.tiles.AtLeast(3) | melds.pungs());
  return hand;
}

bool CanBeRobbed(const SeatView& maker, Tile kong) {
  const Rules& rules = maker.rules();
  if (maker.offered()) return rules.rob_kongs && rules.rob_direct_kongs;
  return rules.rob_kongs && Contains(maker.melds().pungs(), kong);
}

}  // namespace

HiddenView::HiddenView(const Table& table, Prospects& prospects,
                       bool in_plain_wins)
    : table_(table), in_plain_wins_(in_plain_wins) {
  const Room& room = table.room();
  for (int steps = 1; steps < room.players(); ++steps) {
    rivals_.push_back(
        &prospects.Of(table, room.SeatAfter(table.seat_to_act(), steps)));
  }
}

std::uint8_t HiddenView::ByteOf(float value) const {
  return in_plain_wins_ ? table_.room().routes().ValueByte(value)
                        : ValueByte(static_cast<int>(value));
}

HiddenContext HiddenView::Context() const {
  HiddenContext context = {};
  const Room& room = table_.room();
  const PublicState& shown = table_.public_state();
  const TileBag wall = FaceDownTiles(table_);
  context.wilds_in_wall = wall.CountIn(shown.wild_kinds);
  for (int steps = 0; steps < room.players(); ++steps) {
    const Seat seat = room.SeatAfter(table_.seat_to_act(), steps);
    context.bonus_hits[steps] =
        BonusHits(room, table_.bonus_tiles(), shown.dealer, seat);
    if (steps == 0) continue;
    context.rivals[steps - 1] =
        Describe(*rivals_[steps - 1], shown.melds[seat], wall);
    context.rivals[steps - 1].value =
        ByteOf(rivals_[steps - 1]->self_draw_value);
  }
  return context;
}

Claims HiddenView::ClaimsOn(Action action) const {
  const SeatView view = table_.view();
  const Rules& rules = view.rules();
  const Tile tile = action.tile();
  const bool robbing =
      action.kind() == ActionKind::kKong && CanBeRobbed(view, tile);
  if (!robbing && action.kind() != ActionKind::kDiscard) return {};
  const bool wild = Contains(view.table().wild_kinds, tile);
  if (wild && !rules.claim_wilds) return {};
  const bool can_win = !wild && (robbing || rules.discard_wins);
  Claims claims = {};
  float value = 0;
  for (const Prospect* rival : rivals_) {
    if (can_win && Contains(rival->waits, tile)) {
      ++claims.winners;
      value += robbing ? rival->robbing_value : rival->discard_value;
    }
    if (robbing || !Contains(rival->callable, tile)) continue;
    claims.kong |= rules.direct_kong && rival->tiles.Count(tile) == 3;
    claims.pung |= rules.pung && rival->tiles.Count(tile) >= 2;
  }
  claims.winning_value = ByteOf(value);
  if (rules.chow && !robbing) {
    const Prospect& next = *rivals_[0];
    claims.chow = Contains(RunPartners(next.tiles.kinds()) & next.callable &
                               next.outlook.sets.wanted,
                           tile);
  }
  return claims;
}

void EncodeHiddenInputs(const Table& table, Prospects& prospects,
                        HiddenInputs& out) {
  const HiddenView view(table, prospects);
  out = {view.Context(), {}};
  int slot = 0;
  for (const Action action : table.legal()) {
    out.claims[slot++] = view.ClaimsOn(action);
  }
}

void EncodeHiddenInputs(const Table& table, Prospects& prospects,
                        HiddenInputsAndTiles& out) {
  EncodeHiddenInputs(table, prospects, out.inputs);
  out.hands = {};
  const Room& room = table.room();
  for (int steps = 1; steps < room.players(); ++steps) {
    const Seat seat = room.SeatAfter(table.seat_to_act(), steps);
    EncodeCounts(table.ViewOf(seat).tiles(), out.hands[steps - 1]);
  }
}

Status CheckCriticVersion(int version) {
  if (version == HiddenInputs::kVersion ||
      version == HiddenInputsAndTiles::kVersion) {
    return Ok();
  }
  return BadInput("the critic's inputs have no version ", version,
                  "; choose 2, or 3, which adds the other seats' tiles");
}

Layout HiddenInputsLayout(int version) {
  static_assert(offsetof(HiddenInputs, context) == 0);
  using Struct = HiddenContext;
  Layout layout = {
      ZIMO_FIELD(rivals),
      ZIMO_FIELD(bonus_hits),
      ZIMO_FIELD(wilds_in_wall),
      {"claims", offsetof(HiddenInputs, claims), sizeof(HiddenInputs::claims)}};
  if (version == HiddenInputsAndTiles::kVersion) {
    layout.push_back({"hands", offsetof(HiddenInputsAndTiles, hands),
                      sizeof(HiddenInputsAndTiles::hands)});
  }
  return layout;
}

}  // namespace zimo
