// The routes that matter in a room, compiled from its rows when the Room is
// made.
//
// Every mix of traits is tried against the room's own tests. One is kept if
// each of its traits makes a difference: to whether the win is legal, or to its
// tier of value. Ningdu has three: plain, all pungs and seven pairs. Its luxury
// seven pairs pay too little more to be another tier.
//
// What a route is worth also depends on the seat, whose kongs may count and
// whose open melds may bar a win. So routes are appraised for each sort of
// seat.

#ifndef ZIMO_ENV_ROUTES_ROUTE_BOOK_H_
#define ZIMO_ENV_ROUTES_ROUTE_BOOK_H_

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "env/routes/route.h"
#include "env/routes/seat_calls.h"
#include "env/routes/trait.h"
#include "env/rules/compiled_rows.h"
#include "env/rules/rules.h"

namespace zimo {

// Wins that pay about 1, 2, 4 and 8 or more plain wins.
inline constexpr int kTiers = 4;
inline constexpr int kMostRoutes = 255;

// Whether a route's hands may win. Tests on the wait, or on what a hand must
// not have, are not steered by, and so leave that open.
enum class Legality : std::uint8_t { kNever, kUnlikely, kLikely, kSure };

// An amount in plain wins, as a byte: 32 times its square root.
inline std::uint8_t AmountByte(float plain_wins) {
  return static_cast<std::uint8_t>(
      std::min(32 * std::sqrt(std::max(plain_wins, 0.0F)), 255.0F));
}

// A route that is not legal as the seat is may be so after this many pungs or
// chows. More of them, and kongs, are counted on only if nothing else can win.
inline constexpr int kMostUsualClaims = 2;

struct Appraisal {
  int call_count() const { return claims + kongs; }
  void AddCall(MeldCall call) {
    calls[call_count()] = call;
    ++(call <= MeldCall::kChow ? claims : kongs);
  }

  // Of a usual win on the route: its value, the same on a discard or 0 if it
  // cannot be won so, and what it collects in plain wins.
  int value;
  int discard_value;
  float pay;
  std::uint8_t pay_byte;
  std::uint8_t tier;
  Legality legality;
  // For an unlikely one: how many tiles further than it looks a legal win is
  // taken to be.
  std::uint8_t guess;
  bool has_tier;  // False for a route that is only a last resort.
  bool declares;  // It is won after a ready call.
  // Whether a wider route is as legal; and whether that one is as dear too.
  bool adds_no_win;
  bool adds_no_tier;
  // What the seat must call first. All the above is as it will be then.
  std::uint8_t claims;
  std::uint8_t kongs;
  std::array<MeldCall, kSetsInHand + kMostUsualClaims>
      calls;  // Up to call_count().
};

// A route's name in the room's own words: a pattern, or a scorer's item.
struct RouteWord {
  std::string_view name;
  std::string_view label;
};

class RouteBook {
 public:
  using Scratch = std::array<Appraisal, kMostRoutes>;
  using RouteSet = std::bitset<kMostRoutes>;

  RouteBook(const Rules& rules, std::shared_ptr<const CompiledRows> rows);

  const Traits& traits() const { return traits_; }
  // Wider routes come first, from the plain one.
  std::span<const Route> routes() const { return routes_; }
  // Whether some complete hand may not win.
  bool bars_wins() const { return bars_wins_; }
  // Wins are planned as self-drawn, unless the room allows none.
  bool plans_self_draw() const { return self_draw_; }

  // The room's plain win: the cheapest usual one that is legal for a seat that
  // does not deal. This is its value.
  int plain_value() const { return plain_value_; }
  // All that it collects before base points and bonus tiles, as a mean over the
  // ways to win.
  float plain_pay() const { return plain_pay_; }

  // Any win's value, in such wins and as AmountByte gives it.
  std::uint8_t ValueByte(float value) const {
    return AmountByte(value / static_cast<float>(plain_value_));
  }
  bool plain_declares() const { return plain_declares_; }
  // What a win on that route is for another sort of seat.
  Appraisal PlainWinOf(const Facts& seat, bool declares) const;

  // By route. `seat` has the facts of Topic::kSeat, and may have
  // kMeldedFacts. The result may point into `scratch`.
  std::span<const Appraisal> For(const Facts& seat, Scratch& scratch) const;
  // The same for a seat whose melds have closed all routes but those of `open`.
  std::span<const Appraisal> Among(const RouteSet& open, const Facts& seat,
                                   int most_calls, Scratch& scratch) const;

  // What scores on the route, for that seat.
  SmallVector<RouteWord, 8> WordsOf(int route, Facts seat,
                                    const Appraisal& appraisal) const;

 private:
  // The facts of a seat that the room's wins depend on. The last byte tells
  // whether it has any of `melded_facts_`.
  using SeatKey = std::array<std::uint8_t, 16>;
  static_assert(std::ranges::count(kFactWords, Topic::kSeat, &FactWord::topic) <
                std::ssize(SeatKey()));
  struct KnownSeat {
    SeatKey key;
    bool wins_as_it_is;  // With no more than the usual claims.
    std::vector<Appraisal> appraisals;
  };
  // All that choosing the routes needs to know of one.
  struct Verdict {
    int value = 0;
    int discard_value = 0;
    float pay = 0;  // In points.
    int least_count = 0;
    int most_count = 0;
    Legality legality = Legality::kNever;
    int guess = 0;
    bool declares = false;
  };
  class Chooser;

  Verdict Judge(const Route& route, const RouteFacts& facts,
                const Facts& seat) const;
  Verdict JudgeAs(const Route& route, const RouteFacts& facts,
                  const Facts& seat, bool declares) const;
  void CopySeat(const Facts& seat, bool declares, Facts& facts) const;
  int UsualPointsOn(const Route& route) const;
  int CountOf(const Route& route, Facts& facts) const;
  void Price(const Route& route, Facts usual, Verdict& verdict) const;
  int TierOf(float pay) const;

  Appraisal AppraisalOf(const Verdict& verdict) const;
  Appraisal AppraiseAfterClaims(int index, const Facts& seat, int claims) const;
  bool Appraise(const Facts& seat, const RouteSet& open, int most_calls,
                Appraisal* out) const;
  void AppraiseAsItIs(const Facts& seat, Appraisal* out) const;
  bool WinsAfterCalls(const Facts& seat, int calls, MeldCall first,
                      const RouteSet& open, Appraisal* out) const;
  const KnownSeat* Known(const Facts& seat) const;
  SeatKey KeyOf(const Facts& seat) const;
  void AppraiseUsualSeats();

  const Rules rules_;
  const std::shared_ptr<const CompiledRows> rows_;
  const Traits traits_;
  const bool bars_wins_;
  bool self_draw_ = true;
  std::vector<Fact> seat_facts_;
  std::vector<Fact> melded_facts_;  // Those of kMeldedFacts that wins read.
  bool claims_may_unbar_ = false;
  Route plain_route_;
  bool plain_declares_ = false;
  int plain_value_ = 1;
  float plain_pay_ = 1;

  // These two are by route.
  std::vector<Route> routes_;
  std::vector<RouteFacts> facts_;

  std::vector<KnownSeat> seats_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_ROUTES_ROUTE_BOOK_H_
