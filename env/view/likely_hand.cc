#include "env/view/likely_hand.h"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "base/bits.h"
#include "env/look_ahead/legal_analysis.h"
#include "env/view/legal_actions.h"
#include "env/view/seat_history.h"

namespace zimo {
namespace {

constexpr int kParticles = 24;

// The model of a player, fitted to the shipped bots' play. These are the
// chances that it swaps a draw that brings it no nearer for another of its
// tiles,
constexpr float kSwaps = 0.4F;
// does so when it is ready,
constexpr float kSwapsWhenReady = 0.2F;
// throws a tile that would bring it nearer, or that completes its hand,
constexpr float kThrowsUsefulTile = 0.1F;
constexpr float kThrowsWinningTile = 0.3F;
// lets another seat's discard go by when it could win on that,
constexpr float kPassesWin = 0.6F;
// and is ready for a turn without declaring it.
constexpr float kPutsOffDeclaring = 0.1F;
// Each tile that a hand lacks after a call makes the call that much less
// likely, and more so where it may rule out every win.
constexpr float kCallsFurtherOff = 0.85F;
constexpr float kCallsFurtherOffAtRisk = 0.4F;
// A hand that must be ready keeps this much weight for each wait that it lacks.
constexpr float kLacksKnownWait = 0.001F;

struct Particle {
  bool is_ready() const { return distance.missing <= 1; }

  TileBag tiles;
  Distance distance = {};
  float weight = 1;
};

// `tiles` is not empty.
Tile DrawFrom(const TileBag& tiles, Random& random) {
  int nth = random.Below(tiles.size());
  int copies = 1;
  for (; nth >= CountKinds(tiles.AtLeast(copies)); ++copies) {
    nth -= CountKinds(tiles.AtLeast(copies));
  }
  return NthSetBit(tiles.AtLeast(copies), nth);
}

class HandFilter {
 public:
  HandFilter(const SeatView& seat, Seat observer, const TileBag& unseen,
             Random& random)
      : seat_(seat),
        room_(seat.room()),
        shown_(seat.table()),
        river_(shown_.rivers[seat.seat()]),
        size_(kDealtTiles - 3 * seat.melds().size()),
        next_to_discard_(seat.offered() ? room_.SeatAfter(shown_.offer.seat)
                                        : observer),
        random_(random),
        known_(seat.tiles()),
        stock_(unseen) {
    // A seat throws its void suit first, so any other discard shows that it has
    // none left.
    if (MustBeReady() || std::ranges::any_of(river_, [&](Discard discard) {
          return !IsVoid(discard.tile());
        })) {
      stock_ = stock_.Only(~seat.void_kinds() | shown_.wild_kinds);
    }
    stock_ += known_;
  }

  TileBag Deal() {
    // Near the wall's end, the last seat to be dealt may have no choice.
    if (stock_.size() <= size_) return stock_;
    if (known_.size() >= size_) return known_;
    if (river_.empty() && seat_.melds().empty() && !MustBeReady()) {
      return FirstTiles();
    }
    for (Particle& particle : particles_) {
      particle.tiles = FirstTiles();
      particle.distance = Analysis(particle.tiles).WinNow();
    }
    FollowTurns();
    if (MustBeReady()) {
      for (Particle& particle : particles_) MakeReady(particle);
      Resample();
    }
    return particles_[random_.Below(kParticles)].tiles;
  }

 private:
  bool IsVoid(Tile tile) const { return Contains(seat_.void_kinds(), tile); }

  bool MustBeReady() const {
    const SeatState state = shown_.states[seat_.seat()];
    return seat_.hand_is_fixed() || state == SeatState::kOut;
  }

  LegalAnalysis Analysis(const TileBag& tiles) const {
    return {room_, seat_.Holding(tiles, seat_.melds()), nullptr,
            kEffortToGlance};
  }

  // A seat names its shortest suit void. If it may still hold some, the deal
  // that comes nearest to that is taken.
  TileBag FirstTiles() {
    constexpr int kMostDeals = 30;
    const KindSet void_kinds = seat_.void_kinds();
    const auto thrown = static_cast<int>(
        river_.size() -
        std::ranges::count(river_, Discard::kFromDraw, &Discard::source));
    // How many more the void suit had at the deal, and the lead by which a
    // player would pick it. An exchange makes it shorter still.
    const int head_start =
        thrown + (thrown + 1) / 2 + 1 + room_.rules().exchange;
    TileBag best;
    int least_excess = kMaxTiles;
    for (int deal = 0; deal < kMostDeals && least_excess > 0; ++deal) {
      TileBag tiles = known_;
      while (tiles.size() < size_) tiles.Add(DrawFrom(stock_ - tiles, random_));
      if ((stock_.kinds() & void_kinds & ~shown_.wild_kinds) == 0) return tiles;
      int excess = 0;
      for (int suit = 0; suit < kSuits; ++suit) {
        if (suit == seat_.own().void_suit.suit()) continue;
        excess = std::max(excess, tiles.CountIn(void_kinds) + head_start -
                                      tiles.CountIn(GroupKinds(suit)));
      }
      if (excess < least_excess) std::tie(best, least_excess) = {tiles, excess};
    }
    return best;
  }

  void FollowTurns() {
    // The turns whose discards were claimed have left no trace.
    for (int turns = CountMeldedDiscards(room_, shown_, seat_.seat());
         turns > 0; --turns) {
      for (Particle& particle : particles_) PlayFreely(particle);
    }
    // Nor is it known when the seat made each chow or pung. One takes a tile
    // more from the hand than its discard leaves room for, as a draw would.
    auto calls = std::ranges::count_if(
        seat_.melds(), [](const Meld& meld) { return !meld.IsKong(); });
    const bool could_have_declared =
        room_.rules().ready_call == ReadyCall::kAnyTurn && !MustBeReady();
    for (int turn = 0; turn < std::ssize(river_); ++turn) {
      const Discard discard = river_[turn];
      const bool after_call = calls > 0 &&
                              discard.source() != Discard::kFromDraw &&
                              !IsVoid(discard.tile());
      calls -= after_call;
      const KindSet passed = KindsPassedAfter(turn);
      for (Particle& particle : particles_) {
        if (after_call) {
          PlayCall(particle);
        } else if (!IsVoid(discard.tile())) {
          Explain(discard, particle);
        }
        if (particle.is_ready() && could_have_declared) {
          particle.weight *= kPutsOffDeclaring;
        }
        if (CouldWinOnAny(particle, passed)) particle.weight *= kPassesWin;
      }
      Resample();
    }
  }

  // What the other seats threw before this one's next turn. The rivers are
  // lined up by their ends, which is where it matters most.
  KindSet KindsPassedAfter(int turn) const {
    const int turns_ago = static_cast<int>(river_.size()) - turn;
    KindSet kinds = 0;
    for (int steps = 1; steps < room_.players(); ++steps) {
      const Seat other = room_.SeatAfter(seat_.seat(), steps);
      const std::span<const Discard> river = shown_.rivers[other];
      const bool has_played_since =
          next_to_discard_ == seat_.seat() ||
          steps < room_.StepsBetween(seat_.seat(), next_to_discard_);
      const int place =
          static_cast<int>(river.size()) - turns_ago + !has_played_since;
      if (shown_.IsOut(other) || place < 0 || place >= std::ssize(river)) {
        continue;
      }
      // The seat may yet win on the tile that is on offer.
      const bool is_on_offer = seat_.offered() && other == shown_.offer.seat &&
                               place + 1 == std::ssize(river);
      if (!is_on_offer) kinds |= Kind(river[place].tile());
    }
    return shown_.states[seat_.seat()] == SeatState::kPlaying ? kinds : 0;
  }

  bool CouldWinOnAny(const Particle& particle, KindSet kinds) const {
    kinds &= particle.distance.wanted;
    if (!particle.is_ready() || kinds == 0) return false;
    PublicState table = shown_;
    table.phase = Phase::kOffer;
    table.offer = {static_cast<Tile>(std::countr_zero(kinds)),
                   room_.SeatAfter(seat_.seat())};
    PrivateState own = seat_.own();
    own.tiles = particle.tiles;
    return LegalActions({room_, table, seat_.seat(), own}).Has(Action::Win());
  }

  // The share of draws that would bring the hand nearer.
  float UsefulShare(const Particle& particle) const {
    const TileBag left = stock_ - particle.tiles;
    return static_cast<float>(left.CountIn(particle.distance.wanted)) /
           static_cast<float>(left.size());
  }

  static float ChanceToThrow(const Particle& particle, Tile tile) {
    if (!Contains(particle.distance.wanted, tile)) return 1;
    return particle.is_ready() ? kThrowsWinningTile : kThrowsUsefulTile;
  }

  // Plays a turn that ends in that discard, and weighs how likely it was to.
  void Explain(Discard discard, Particle& particle) {
    const float useful = UsefulShare(particle);
    const float swaps = particle.is_ready() ? kSwapsWhenReady : kSwaps;
    const bool may_keep = discard.source() != Discard::kFromDraw;
    // A ready hand that drew a useful tile would have won.
    const float advances = may_keep && !particle.is_ready() ? useful : 0;
    const float shifts = may_keep ? (1 - useful) * swaps : 0;
    const float stands =
        discard.source() == Discard::kFromHand
            ? 0
            : (1 - swaps) * ChanceToThrow(particle, discard.tile());
    const float total = advances + shifts + stands;
    particle.weight *= total;
    const float lot = random_.Uniform() * total;
    if (lot >= advances + shifts) return;
    const KindSet wanted = particle.distance.wanted;
    if (lot < advances) {
      Keep(wanted, particle);
    } else {
      Widen(particle);
    }
    // The tile that went stands for the discard, and was one of those that the
    // hand has no use for.
    const float useless = 1 - UsefulShare(particle);
    particle.weight *= ChanceToThrow(particle, discard.tile()) /
                       (useless + (1 - useless) * kThrowsUsefulTile);
  }

  void PlayFreely(Particle& particle) {
    const TileBag left = stock_ - particle.tiles;
    const TileBag held = particle.tiles.With(DrawFrom(left, random_));
    ThrowWorst(held, held.kinds(), particle);
  }

  void PlayCall(Particle& particle) {
    PlayFreely(particle);
    const float each =
        room_.routes().bars_wins() ? kCallsFurtherOffAtRisk : kCallsFurtherOff;
    for (int tile = 0;
         tile < std::min<int>(particle.distance.missing, kDealtTiles); ++tile) {
      particle.weight *= each;
    }
  }

  // Draws one of those kinds, and throws another tile if that is no worse.
  void Keep(KindSet kinds, Particle& particle) {
    const TileBag left = (stock_ - particle.tiles).Only(kinds);
    if (left.size() == 0) return;
    const Tile drawn = DrawFrom(left, random_);
    ThrowWorst(particle.tiles.With(drawn),
               particle.tiles.kinds() & ~Kind(drawn), particle);
  }

  // A player keeps a draw that brings no win nearer mostly because it leaves
  // more useful tiles.
  void Widen(Particle& particle) {
    constexpr int kTries = 2;
    const float useful = UsefulShare(particle);
    for (int tries = 0; tries < kTries; ++tries) {
      Particle wider = particle;
      Keep(~particle.distance.wanted, wider);
      if (UsefulShare(wider) <= useful) continue;
      particle = wider;
      return;
    }
  }

  // The particle gets the best hand that one of those discards leaves.
  void ThrowWorst(const TileBag& held, KindSet kinds, Particle& particle) {
    const TileBag left = stock_ - held;
    LegalAnalysis analysis = Analysis(held);
    std::tuple best(particle.distance.missing + 1, 0, 0);
    for (const Tile tile :
         SetBits(kinds & (held - known_).kinds() & ~shown_.wild_kinds)) {
      const Distance after = analysis.WinAfterDiscard(tile);
      const std::tuple standing(after.missing, -left.CountIn(after.wanted),
                                random_.Below(kKinds));
      if (after.missing > particle.distance.missing || standing >= best) {
        continue;
      }
      best = standing;
      particle.tiles = held.Without(tile);
      particle.distance = after;
    }
  }

  // A seat that has declared or won is ready, on every tile that it won on.
  void MakeReady(Particle& particle) {
    const KindSet won_on = shown_.won_on[seat_.seat()].kinds();
    for (int draws = 0; draws < kDealtTiles && !particle.is_ready(); ++draws) {
      Keep(particle.distance.wanted, particle);
    }
    if (won_on != 0) {
      WaitOn(DrawFrom(TileBag::OneOfEach(won_on), random_), particle);
    }
    const KindSet waits = particle.is_ready() ? particle.distance.wanted : 0;
    for (int missed = CountKinds(won_on & ~waits) + (waits == 0); missed > 0;
         --missed) {
      particle.weight *= kLacksKnownWait;
    }
  }

  // Builds a complete hand around the tile, and then takes the tile away.
  void WaitOn(Tile tile, Particle& particle) {
    if (particle.is_ready() && Contains(particle.distance.wanted, tile)) return;
    if (stock_.Count(tile) == kCopies) return;
    known_.Add(tile);
    stock_.Add(tile);
    Particle around = {particle.tiles};
    ThrowWorst(particle.tiles.With(tile), kAllKinds, around);
    for (int draws = 0; draws < kDealtTiles && !around.is_ready(); ++draws) {
      Keep(around.distance.wanted, around);
    }
    const TileBag last = (stock_ - around.tiles).Only(around.distance.wanted);
    if (around.is_ready() && last.size() > 0) {
      particle.tiles = around.tiles.With(DrawFrom(last, random_)).Without(tile);
      particle.distance = Analysis(particle.tiles).WinNow();
    }
    known_.Remove(tile);
    stock_.Remove(tile);
  }

  // Systematic resampling: evenly spaced picks along the running total.
  void Resample() {
    float total = 0;
    for (const Particle& particle : particles_) total += particle.weight;
    const auto before = particles_;
    float point = random_.Uniform() * total / kParticles;
    int from = 0;
    for (Particle& particle : particles_) {
      while (from + 1 < kParticles && point >= before[from].weight) {
        point -= before[from++].weight;
      }
      particle = {before[from].tiles, before[from].distance};
      point += total / kParticles;
    }
  }

  const SeatView& seat_;
  const Room& room_;
  const PublicState& shown_;
  const std::span<const Discard> river_;
  const int size_;
  const Seat next_to_discard_;
  Random& random_;
  TileBag known_;
  TileBag stock_;  // What the hand may be made of, `known_` included.
  std::array<Particle, kParticles> particles_;
};

}  // namespace

TileBag DealLikelyHand(const SeatView& seat, Seat observer,
                       const TileBag& unseen, Random& random) {
  return HandFilter(seat, observer, unseen, random).Deal();
}

}  // namespace zimo
