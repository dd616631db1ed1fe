// How a network reads a `tensor` row: its fields, scales and legal actions.

#include <algorithm>
#include <cstddef>
#include <vector>

#include "env/action.h"
#include "env/observation/tensor.h"

namespace zimo {
namespace {

using Struct = TensorRow;

Layout Fields() {
  return {ZIMO_FIELD(hand),
          ZIMO_FIELD(drawn),
          ZIMO_FIELD(offered),
          ZIMO_FIELD(wild),
          ZIMO_FIELD(unseen),
          ZIMO_FIELD(barred),
          ZIMO_FIELD(melds),
          ZIMO_FIELD(discards),
          ZIMO_FIELD(first_discarded),
          ZIMO_FIELD(recency),
          ZIMO_FIELD(legal_discard),
          ZIMO_FIELD(legal_kong),
          ZIMO_FIELD(legal_pung),
          ZIMO_FIELD(legal_chow),
          ZIMO_FIELD(legal_win),
          ZIMO_FIELD(tiles_left),
          ZIMO_FIELD(dealing),
          ZIMO_FIELD(in_play),
          ZIMO_FIELD(suits),
          ZIMO_FIELD(honours),
          ZIMO_FIELD(terminals),
          ZIMO_FIELD(rank),
          ZIMO_FIELD(seat),
          ZIMO_FIELD(present),
          ZIMO_FIELD(dealer),
          ZIMO_FIELD(offer_seat),
          ZIMO_FIELD(legal_pass),
          ZIMO_FIELD(robbing),
          ZIMO_FIELD(replacement),
          ZIMO_FIELD(in_sea),
          ZIMO_FIELD(indicator_shown),
          ZIMO_FIELD(dealer_followed),
          ZIMO_FIELD(out),
          ZIMO_FIELD(locked),
          ZIMO_FIELD(after_kong),
          ZIMO_FIELD(exchanging),
          ZIMO_FIELD(naming_void),
          ZIMO_FIELD(spare_flags),
          ZIMO_FIELD(meld_count),
          ZIMO_FIELD(concealed_kongs),
          ZIMO_FIELD(discard_count),
          ZIMO_FIELD(streak),
          ZIMO_FIELD(players),
          ZIMO_FIELD(no_pung_zone),
          ZIMO_FIELD(min_suit_tiles),
          ZIMO_FIELD(sea_zone),
          ZIMO_FIELD(bonus_tiles),
          ZIMO_FIELD(void_suit),
          ZIMO_FIELD(exchange_to),
          ZIMO_FIELD(passed_win),
          ZIMO_FIELD(cap),
          ZIMO_FIELD(min_value),
          ZIMO_FIELD(stake),
          ZIMO_FIELD(dealer_extra),
          ZIMO_FIELD(self_draw_extra),
          ZIMO_FIELD(self_draw_multiplier),
          ZIMO_FIELD(spare_numbers),
          ZIMO_FIELD(chow),
          ZIMO_FIELD(pung),
          ZIMO_FIELD(direct_kong),
          ZIMO_FIELD(added_kong),
          ZIMO_FIELD(concealed_kong),
          ZIMO_FIELD(pass_blocks_pung),
          ZIMO_FIELD(pung_forfeits_kong),
          ZIMO_FIELD(discard_wins),
          ZIMO_FIELD(rob_kongs),
          ZIMO_FIELD(multiple_winners),
          ZIMO_FIELD(seven_pairs),
          ZIMO_FIELD(dealer_rotates),
          ZIMO_FIELD(follow_pays),
          ZIMO_FIELD(follow_loses_deal),
          ZIMO_FIELD(jing),
          ZIMO_FIELD(lower_jing),
          ZIMO_FIELD(zui),
          ZIMO_FIELD(raised),
          ZIMO_FIELD(last_tile),
          ZIMO_FIELD(self_draw_bonus),
          ZIMO_FIELD(bonus_mode),
          ZIMO_FIELD(dealer_doubles),
          ZIMO_FIELD(streak_bonus),
          ZIMO_FIELD(patterns),
          ZIMO_FIELD(exchange),
          ZIMO_FIELD(after_win),
          ZIMO_FIELD(bars_passed_wins),
          ZIMO_FIELD(pair_258),
          ZIMO_FIELD(thirteen_orphans),
          ZIMO_FIELD(hidden_kongs),
          ZIMO_FIELD(bonus_effect),
          ZIMO_FIELD(kong_feeder_pays_all),
          ZIMO_FIELD(ready_check),
          ZIMO_FIELD(spare_options),
          ZIMO_FIELD(legal_give),
          ZIMO_FIELD(legal_void),
          ZIMO_FIELD(own_void),
          ZIMO_FIELD(safe_from),
          ZIMO_FIELD(given),
          ZIMO_FIELD(won_on)};
}

// Powers of two, so that every runtime gets exactly the same floats.
std::vector<float> ChannelScales() {
  std::vector<float> scales(TensorRow::kChannels, 1);
  const auto divide = [&scales](const LayoutField& field, float divisor) {
    std::fill_n(scales.begin() + field.offset / kKinds,
                std::max(field.bytes / kKinds, 1), 1 / divisor);
  };
  divide(ZIMO_FIELD(wild), 2);
  divide(ZIMO_FIELD(unseen), 4);
  divide(ZIMO_FIELD(barred), 2);
  divide(ZIMO_FIELD(melds), 4);
  divide(ZIMO_FIELD(discards), 2);
  divide(ZIMO_FIELD(first_discarded), 16);
  divide(ZIMO_FIELD(recency), 16);
  divide(ZIMO_FIELD(tiles_left), 64);
  divide(ZIMO_FIELD(rank), 8);
  divide(ZIMO_FIELD(meld_count), 16);  // And the other numbers in its channel.
  return scales;
}
static_assert(offsetof(TensorRow, seat) % kKinds == 0 &&
              offsetof(TensorRow, meld_count) % kKinds == 0 &&
              offsetof(TensorRow, chow) % kKinds == 0);

int LegalByte(Action action) {
  switch (action.kind()) {
    case ActionKind::kDiscard:
      return offsetof(TensorRow, legal_discard) + action.tile();
    case ActionKind::kKong:
      return offsetof(TensorRow, legal_kong) + action.tile();
    case ActionKind::kPung:
      return offsetof(TensorRow, legal_pung) + action.tile();
    case ActionKind::kChow:
      return offsetof(TensorRow, legal_chow) + action.tile();
    case ActionKind::kGive:
      return offsetof(TensorRow, legal_give) + action.tile();
    case ActionKind::kVoid:
      return offsetof(TensorRow, legal_void) + action.tile();
    case ActionKind::kReady:
      return offsetof(TensorRow, spare_flags);
    case ActionKind::kWin:
      return offsetof(TensorRow, legal_win);
    default:
      return offsetof(TensorRow, legal_pass);
  }
}

}  // namespace

Encoder TensorEncoder() {
  std::vector<int> legal_bytes(kMaxActions);
  for (int id = 0; id < std::ssize(legal_bytes); ++id) {
    legal_bytes[id] = LegalByte(Action(id));
  }
  return {.name = "tensor",
          .version = TensorRow::kVersion,
          .bytes = sizeof(TensorRow),
          .encode = EncodeRow<TensorRow, EncodeTensor>,
          .inputs = {{.name = "observation",
                      .shape = {TensorRow::kChannels, kKinds},
                      .scales = ChannelScales()}},
          .legal_bytes = legal_bytes,
          .layout = Fields(),
          .encode_each = EncodeRows<TensorRow, EncodeTensorOfEach>};
}

}  // namespace zimo
