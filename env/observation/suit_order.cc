#include "env/observation/suit_order.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <string_view>

#include "base/bits.h"
#include "env/observation/features.h"
#include "env/observation/planes.h"
#include "env/observation/rare_state.h"
#include "env/observation/routes.h"
#include "env/observation/tensor.h"

namespace zimo {
namespace {

// Whether every list of tiles in some rules is the same under an order.
struct KeepsRules {
  bool operator()(KindSet kinds) const {
    KindSet moved = 0;
    for (const Tile tile : SetBits(kinds)) moved |= Kind(order.Of(tile));
    return moved == kinds;
  }
  template <typename Row>
  bool operator()(const std::vector<Row>& rows) const {
    return std::ranges::all_of(rows, *this);
  }
  template <typename Other>
  bool operator()(const Other& /*names_no_tile*/) const {
    return true;
  }

// NOLINTBEGIN(bugprone-macro-parentheses): they are parts of one function.
#define ZIMO_RULES(Struct)                     \
  bool operator()(const Struct& rules) const { \
    return true
#define ZIMO_RULE(number, Type, name, ...) &&(*this)(rules.name)
#define ZIMO_RULES_END(Struct) \
  ;                            \
  }
#include "env/rules/rule_list.inc"
#undef ZIMO_RULES
#undef ZIMO_RULE
#undef ZIMO_RULES_END
  // NOLINTEND(bugprone-macro-parentheses)

  SuitOrder order;
};

// Relabels the parts of a row in place.
class RowPermuter {
 public:
  explicit RowPermuter(SuitOrder order) : order_(order) {}

  void Permute(Planes& row) const {
    PermuteEach(row.hand, row.face_up, row.marks, row.discard_counts);
    for (auto& melds : row.melds) {
      for (Meld& meld : melds) {
        if (meld.kind != MeldKind::kNone &&
            meld.kind != MeldKind::kHiddenKong) {
          meld.tile = order_.Of(meld.tile);
        }
      }
    }
    for (Discard& discard : row.rivers) {
      discard = {order_.Of(discard.tile()), discard.source()};
    }
    for (std::uint8_t* tile_plus_one :
         {&row.drawn, &row.offer_tile, &row.indicator, &row.lower_indicator}) {
      *tile_plus_one = order_.Of(static_cast<Tile>(*tile_plus_one - 1)) + 1;
    }
    PermuteVoidSuits(reinterpret_cast<PlanesExtension&>(row.padding).seats);
  }

  // The channels that say which suit a kind is of stay as they are.
  void Permute(TensorRow& row) const {
    PermuteEach(row.hand, row.drawn, row.offered, row.wild, row.unseen,
                row.barred, row.melds, row.discards, row.first_discarded,
                row.recency, row.legal_discard, row.legal_kong, row.legal_pung,
                row.legal_chow, row.legal_give, row.legal_void, row.own_void,
                row.safe_from, row.given, row.won_on);
    PermuteVoidSuits(row.void_suit);
  }

  void Permute(RareState& row) const {
    PermuteEach(row.seat_marks, row.face_down);
  }

  void Permute(Features& row) const {
    Permute(row.planes);
    PermuteSlots(row);
  }

  void Permute(Routes& row) const { PermuteSlots(row); }

 private:
  void Permute(KindBytes& by_kind) const {
    const KindBytes before = by_kind;
    for (int suit = 0; suit < kSuits; ++suit) {
      std::copy_n(before.begin() + kRanks * suit, kRanks,
                  by_kind.begin() + kRanks * order_.becomes[suit]);
    }
  }
  void Permute(std::array<KindBytes, kMaxPlayers>& channels) const {
    for (KindBytes& channel : channels) Permute(channel);
  }
  template <typename... Parts>
  void PermuteEach(Parts&... parts) const {
    (Permute(parts), ...);
  }

  // In each byte's two low bits, from 1.
  void PermuteVoidSuits(std::array<std::uint8_t, kMaxPlayers>& seats) const {
    for (std::uint8_t& seat : seats) {
      const int suit = (seat & 3) - 1;
      if (suit >= 0) seat += order_.becomes[suit] - suit;
    }
  }

  // The slots must end in action order again.
  template <typename Row>
  void PermuteSlots(Row& row) const {
    for (std::uint8_t& id : row.actions) {
      if (id < kMaxActions) id = order_.Of(Action(id)).id();
    }
    std::array<int, Row::kSlots> slots;
    std::iota(slots.begin(), slots.end(), 0);
    std::ranges::sort(slots, {}, [&](int slot) { return row.actions[slot]; });
    const Row before = row;
    for (int slot = 0; slot < Row::kSlots; ++slot) {
      row.actions[slot] = before.actions[slots[slot]];
      row.choices[slot] = before.choices[slots[slot]];
    }
  }

  const SuitOrder order_;
};

}  // namespace

void SuitOrder::PermuteMask(std::span<const std::uint8_t> from,
                            std::span<std::uint8_t> to) const {
  std::ranges::fill(to, 0);
  for (int id = 0; id < std::ssize(from); ++id) {
    if (from[id] != 0) to[Of(Action(id)).id()] = from[id];
  }
}

Status SuitOrder::PermuteRow(const Encoder& encoder, const std::uint8_t* from,
                             std::uint8_t* to) const {
  std::memcpy(to, from, encoder.bytes);
  const RowPermuter permuter(*this);
  const auto is = [&](std::string_view name, int newest_version) {
    return encoder.name == name && encoder.version <= newest_version;
  };
  if (is("planes", 2)) {
    permuter.Permute(*reinterpret_cast<Planes*>(to));
  } else if (is("tensor", 2)) {
    permuter.Permute(*reinterpret_cast<TensorRow*>(to));
  } else if (is("features", 1)) {
    permuter.Permute(*reinterpret_cast<Features*>(to));
  } else if (is("routes", 1)) {
    permuter.Permute(*reinterpret_cast<Routes*>(to));
  } else {
    return BadInput("the suits of ", ShortName(encoder),
                    " cannot be relabelled");
  }
  if (encoder.version == 2) {
    permuter.Permute(
        *reinterpret_cast<RareState*>(to + encoder.bytes - sizeof(RareState)));
  }
  return Ok();
}

std::vector<SuitOrder> SuitSymmetries(const Rules& rules) {
  SuitOrder order;
  // All green and reversible tiles are fan of particular suits.
  if (rules.scoring == Scoring::kOfficial) return {order};
  std::vector<SuitOrder> orders;
  do {
    if (KeepsRules{order}(rules)) orders.push_back(order);
  } while (std::ranges::next_permutation(order.becomes).found);
  return orders;
}

}  // namespace zimo
