// Lists a decision's choices and compares them, for `features` and `routes`.

#ifndef ZIMO_ENV_OBSERVATION_FEATURES_CHOICE_LIST_H_
#define ZIMO_ENV_OBSERVATION_FEATURES_CHOICE_LIST_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/wide_code.h"
#include "env/hand/discard_lanes.h"
#include "env/observation/features/slot_lanes.h"
#include "env/view/seat_view.h"

namespace zimo {

// Lists the legal actions, and gives the tile that each discards, calls or
// passes.
inline ByteVector ListActions(const SeatView& view,
                              std::array<std::uint8_t, Features::kSlots>& out) {
  out.fill(Features::kNoAction);
  // Discards come first, and a discard's id is its tile.
  int slots = 0;
  for (const Tile tile : SetBits(view.legal().discards())) {
    out[slots++] = tile;
  }
  const int discards = slots;
  if (view.legal().size() > discards) {
    for (const Action action : view.legal()) {
      if (action.kind() != ActionKind::kDiscard) {
        out[slots++] = action.id();
      }
    }
  }
  ByteVector tiles = LoadBytes(&out);
  for (int slot = discards; slot < slots; ++slot) {
    const Action action(out[slot]);
    const bool on_offer = view.offered() && action != Action::Win();
    const Tile tile = on_offer ? view.table().offer.tile : action.tile();
    tiles = kLaneNumbers == Splat(slot) ? Splat(tile) : tiles;
  }
  return tiles;
}

// The lane that is nearest, then has the most accepting tiles, then is last.
inline int BestLane(const DistanceLanes& distances, const KindWeights& outs,
                    int lanes) {
  const ByteVector filled = kLaneNumbers < Splat(lanes);
  const ByteVector missing = filled ? distances.missing : Splat(kOutOfReach);
  const ByteVector nearest = missing == Splat(SmallestLane(missing));
  // Lanes compare as signed bytes. The xor turns 0...255 outs into 127...-128,
  // so that the lane with the most outs is the smallest.
  const ByteVector lack = (outs.Sum(distances.wanted) & nearest) ^ 0x7F;
  return std::bit_width(
             LaneBits(nearest & (lack == Splat(SmallestLane(lack))))) -
         1;
}

inline bool LeavesHand(const ChoiceFeatures& choice) {
  return choice.hand.missing[0] != 0;
}

// One lane for each shape. Lower is better: `missing` is the high byte, and 255
// less `accepts` the low.
inline ShortVector Standings(const HandFeatures& hand) {
  static_assert(offsetof(HandFeatures, accepts) == kShapes);
  constexpr ByteVector kPlaces = {5, 0, 6, 1, 7, 2, 8, 3, 9, 4};
  return std::bit_cast<ShortVector>(Pick(LoadBytes(&hand), kPlaces)) ^ 0xFF;
}

// Stores the high bytes of each shape's lane, and then the low.
inline void StoreSplit(ShortVector lanes, void* to) {
  constexpr ByteVector kPlaces = {1, 3, 5, 7, 9, 0, 2, 4, 6, 8};
  const ByteVector bytes = Pick(std::bit_cast<ByteVector>(lanes), kPlaces);
  const std::uint64_t first = std::bit_cast<WordVector>(bytes)[0];
  const std::uint16_t last = std::bit_cast<ShortVector>(bytes)[4];
  static_assert(sizeof(first) + sizeof(last) == 2 * sizeof(ShapeBytes));
  std::memcpy(to, &first, sizeof(first));
  std::memcpy(static_cast<std::uint8_t*>(to) + sizeof(first), &last,
              sizeof(last));
}

// Compares the choices that leave a hand to play on with.
template <typename Context>
void CompareChoices(Choices choices, int slots, Context& context) {
  RunWidest([&] {
    ShortVector best = ~ShortVector{};
    int best_worth = 0;
    for (int slot = 0; slot < slots; ++slot) {
      const ChoiceFeatures& choice = choices[slot];
      if (!LeavesHand(choice)) continue;
      const ShortVector standings = Standings(choice.hand);
      best = standings < best ? standings : best;
      best_worth = std::max<int>(best_worth, choice.hand.wait_worth);
    }

    const ChoiceFeatures* nearest = nullptr;
    for (int slot = 0; slot < slots; ++slot) {
      ChoiceFeatures& choice = choices[slot];
      if (!LeavesHand(choice)) continue;
      const ShortVector standings = Standings(choice.hand);
      const ShortVector further = (standings & 0xFF00) - (best & 0xFF00);
      const ShortVector behind = further == 0 ? standings - best : further;
      StoreSplit(behind, reinterpret_cast<std::uint8_t*>(&choice) +
                             offsetof(ChoiceFeatures, missing_behind));
      choice.worth_behind = best_worth - choice.hand.wait_worth;
      nearest = behind[0] == 0 ? &choice : nearest;
    }
    if (nearest == nullptr) return;

    context.hand = nearest->hand;
    static_assert(offsetof(Context, best_accepts) ==
                  offsetof(Context, best_missing) + kShapes);
    StoreSplit(best ^ 0xFF, reinterpret_cast<std::uint8_t*>(&context) +
                                offsetof(Context, best_missing));
    context.best_worth = best_worth;
  });
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_FEATURES_CHOICE_LIST_H_
