#include "env/routes/route_book.h"

#include <algorithm>
#include <utility>

#include "env/routes/route_chooser.h"
#include "env/rules/share.h"

namespace zimo {
namespace {

// A tier starts at five eighths of its round figure, so at 1.25, 2.5 and 5.
constexpr float kSecondTierFrom = 1.25F;

// The appraisals that are made ahead of play. Other seats are appraised as they
// come, which takes some microseconds.
constexpr std::size_t kMostKnownAppraisals = 2000;

FactSet FactsOfWins(const CompiledRows& rows) {
  FactSet for_wins = rows.ready_when.reads();
  for (int row = 0; row < std::ssize(rows.patterns.rows()); ++row) {
    for_wins |= rows.patterns.test(row).reads();
  }
  for (const CompiledTest& row : rows.conditions) for_wins |= row.test.reads();
  return for_wins;
}

std::vector<Fact> SeatFactsRead(const Rules& rules, const CompiledRows& rows,
                                const Traits& traits) {
  FactSet for_wins = FactsOfWins(rows);
  for_wins.Add(Fact::kMelds);
  // It tells whether an open meld is a pung, which may yet become a kong.
  if (for_wins.Has(Fact::kKongs)) for_wins.Add(Fact::kChows);
  for (const Fact fact : traits.facts_of_seat) for_wins.Add(fact);
  if (rules.ready_call != ReadyCall::kNever) for_wins.Add(Fact::kDeclared);
  FactSet for_shares;
  for (const CompiledPayment& row : rows.payments) {
    for_shares |= row.test.reads();
  }

  std::vector<Fact> facts;
  for (int index = 0; index < kFacts; ++index) {
    const auto fact = static_cast<Fact>(index);
    // What the dealer is paid more, it is paid for every route alike.
    const bool of_dealer = fact == Fact::kDealer || fact == Fact::kStreak;
    if (WordOf(fact).topic == Topic::kSeat &&
        (for_wins.Has(fact) || (for_shares.Has(fact) && !of_dealer))) {
      facts.push_back(fact);
    }
  }
  return facts;
}

}  // namespace

RouteBook::RouteBook(const Rules& rules,
                     std::shared_ptr<const CompiledRows> rows)
    : rules_(rules),
      rows_(std::move(rows)),
      traits_(TraitsOf(rules, rows_->reads)),
      bars_wins_(rules.min_value > 0 || !rules.conditions.empty()),
      seat_facts_(SeatFactsRead(rules, *rows_, traits_)) {
  using enum Fact;
  const FactSet for_wins = FactsOfWins(*rows_);
  for (const Fact fact : kMeldedFacts) {
    if (for_wins.Has(fact)) melded_facts_.push_back(fact);
  }
  claims_may_unbar_ =
      bars_wins_ && (for_wins.Has(kMelds) || for_wins.Has(kOpenMelds) ||
                     for_wins.Has(kChows) || for_wins.Has(kNoOpenMeld));
  const auto choose = [this] {
    return Chooser(*this, /*most_melds=*/1).Choose() ||
           Chooser(*this, kSetsInHand).Choose();
  };
  if (!choose() && rules.discard_wins) {
    self_draw_ = false;
    choose();
  }
  AppraiseUsualSeats();
}

void RouteBook::CopySeat(const Facts& seat, bool declares, Facts& facts) const {
  facts[Fact::kStreak] = 1;
  for (const Fact fact : seat_facts_) facts[fact] = seat[fact];
  for (const Fact fact : melded_facts_) {
    facts[fact] = std::max<int>(facts[fact], seat[fact]);
  }
  if (declares) facts[Fact::kDeclared] = 1;
}

// What the scorer in code gives a usual win on the route, but not every one.
int RouteBook::UsualPointsOn(const Route& route) const {
  int points = traits_.usual_points;
  for (const int trait : route.traits) {
    points += traits_.all[trait].usual_points;
  }
  return points;
}

// It notes the count among the facts too.
int RouteBook::CountOf(const Route& route, Facts& facts) const {
  if (!ScoresInCode(rules_)) return rows_->patterns.Count(facts);
  int count = traits_.sure_points + UsualPointsOn(route);
  for (const int trait : route.traits) count += traits_.all[trait].points;
  if (traits_.points_of_seat != nullptr) {
    count += traits_.points_of_seat(route.shape, facts);
  }
  facts[Fact::kValue] = std::min(count, WordOf(Fact::kValue).most);
  return count;
}

void RouteBook::Price(const Route& route, Facts usual, Verdict& verdict) const {
  const auto count_by = [&](bool self_draw) {
    usual[Fact::kSelfDraw] = self_draw;
    usual[Fact::kDiscard] = !self_draw;
    return CountOf(route, usual);
  };
  const auto share = [&](int value, bool fed) {
    Facts payer = UsualSeat();
    payer[Fact::kFed] = fed;
    return ShareOf(rules_, *rows_, usual, payer, static_cast<float>(value));
  };
  const auto passes_conditions = [&] {
    return std::ranges::all_of(rows_->conditions, [&](const CompiledTest& row) {
      return row.test.Passes(usual);
    });
  };
  const auto others = static_cast<float>(rules_.players - 1);
  // A hand that wins has at least the minimum, whatever its usual facts.
  const int self_drawn = count_by(/*self_draw=*/true);
  verdict.value = ValueOfCount(rules_, std::max(self_drawn, rules_.min_value));
  verdict.pay = others * share(verdict.value, /*fed=*/false);
  if (!rules_.discard_wins) return;

  const bool passes_self_drawn = passes_conditions();
  int count = count_by(/*self_draw=*/false);
  if (self_drawn < rules_.min_value) count = std::max(count, rules_.min_value);
  if (count >= std::max(rules_.min_value, rules_.min_claim_value) &&
      (passes_conditions() || !passes_self_drawn)) {
    verdict.discard_value = ValueOfCount(rules_, count);
    verdict.pay += share(verdict.discard_value, /*fed=*/true);
    if (rules_.all_pay) {
      verdict.pay += (others - 1) * share(verdict.discard_value, /*fed=*/false);
    }
  }
  verdict.pay /= 2;
}

int RouteBook::TierOf(float pay) const {
  int tier = 0;
  while (tier + 1 < kTiers &&
         pay >= plain_pay_ * kSecondTierFrom * static_cast<float>(1 << tier)) {
    ++tier;
  }
  return tier;
}

RouteBook::Verdict RouteBook::JudgeAs(const Route& route,
                                      const RouteFacts& facts,
                                      const Facts& seat, bool declares) const {
  const bool by_rows = !ScoresInCode(rules_);
  const int top = WordOf(Fact::kValue).most;
  Facts usual = facts.usual;
  CopySeat(seat, declares, usual);
  const int count = CountOf(route, usual);

  Verdict verdict = {.legality = Legality::kSure, .declares = declares};
  Price(route, usual, verdict);
  if (!bars_wins_ && !declares) return verdict;

  const auto counted = [&](FactRanges ranges) {
    CopySeat(seat, declares, ranges.least);
    CopySeat(seat, declares, ranges.most);
    if (by_rows) {
      rows_->patterns.Count(ranges);
    } else {
      // Items that no trait steers by may add anything.
      const int least = count - UsualPointsOn(route);
      ranges.Set(Fact::kValue, std::min(least, top), top);
    }
    return ranges;
  };
  const FactRanges any = counted(facts.any);
  const FactRanges bare = counted(facts.bare);
  verdict.least_count = std::min(any.least[Fact::kValue], rules_.min_value);
  verdict.most_count = std::min(bare.most[Fact::kValue], rules_.min_value);

  bool may = verdict.most_count == rules_.min_value;
  bool likely = count >= rules_.min_value;
  bool sure =
      verdict.least_count == rules_.min_value && !route.measured_loosely;
  const auto require = [&](const FactTest& test) {
    may = may && test.MayPass(bare);
    likely = likely && test.Passes(usual);
    sure = sure && !test.MayFail(any);
  };
  for (const CompiledTest& row : rows_->conditions) require(row.test);
  if (declares) require(rows_->ready_when);
  if (!may) {
    verdict.legality = Legality::kNever;
  } else if (!likely) {
    verdict.legality = Legality::kUnlikely;
    // Small items come at about two for each tile that is spent on them.
    verdict.guess = traits_.has_small_items
                        ? std::clamp((rules_.min_value - count + 1) / 2, 1, 3)
                        : 1;
  } else if (!sure && bars_wins_) {
    verdict.legality = Legality::kLikely;
  }
  return verdict;
}

// A seat that can declare whenever it is ready does so if that serves it.
RouteBook::Verdict RouteBook::Judge(const Route& route, const RouteFacts& facts,
                                    const Facts& seat) const {
  if (seat[Fact::kMelds] > route.most_melds) return {};
  const Verdict silent = JudgeAs(route, facts, seat, /*declares=*/false);
  if (!MayDeclareWhenReady(rules_) || seat[Fact::kDeclared] != 0) return silent;
  const Verdict declared = JudgeAs(route, facts, seat, /*declares=*/true);
  return std::pair(declared.legality, declared.pay) >
                 std::pair(silent.legality, silent.pay)
             ? declared
             : silent;
}

Appraisal RouteBook::AppraisalOf(const Verdict& verdict) const {
  const float pay = verdict.pay / plain_pay_;
  return {.value = verdict.value,
          .discard_value = verdict.discard_value,
          .pay = pay,
          .pay_byte = AmountByte(pay),
          .tier = static_cast<std::uint8_t>(TierOf(verdict.pay)),
          .legality = verdict.legality,
          .guess = static_cast<std::uint8_t>(verdict.guess),
          .has_tier = !traits_.has_small_items || verdict.guess == 0,
          .declares = verdict.declares,
          .adds_no_win = false,
          .adds_no_tier = false,
          .claims = 0,
          .kongs = 0,
          .calls = {}};
}

Appraisal RouteBook::PlainWinOf(const Facts& seat, bool declares) const {
  if (seat[Fact::kMelds] > plain_route_.most_melds) return AppraisalOf({});
  const RouteFacts facts(rules_, traits_, plain_route_, self_draw_);
  return AppraisalOf(JudgeAs(plain_route_, facts, seat, declares));
}

// The surest win on the route after just so many pungs and chows.
Appraisal RouteBook::AppraiseAfterClaims(int index, const Facts& seat,
                                         int claims) const {
  const Route& route = routes_[index];
  if (claims == 0) return AppraisalOf(Judge(route, facts_[index], seat));
  Appraisal best = AppraisalOf({});
  if (seat[Fact::kOpenMelds] + claims + route.concealed_sets > kSetsInHand) {
    return best;
  }
  for (const MeldCall call : {MeldCall::kPung, MeldCall::kChow}) {
    const KindSet groups =
        call == MeldCall::kPung ? route.allowed.triplets : route.allowed.runs;
    if (groups == 0 || !MayCall(rules_, seat, call)) continue;
    Appraisal after =
        AppraiseAfterClaims(index, AfterCall(seat, call), claims - 1);
    after.AddCall(call);
    if (after.legality > best.legality) best = after;
    // The room may not tell one from the other.
    if (!rows_->reads.Has(Fact::kChows)) break;
  }
  return best;
}

void RouteBook::AppraiseAsItIs(const Facts& seat, Appraisal* out) const {
  const int most_claims = claims_may_unbar_ ? kMostUsualClaims : 0;
  for (int route = 0; route < std::ssize(routes_); ++route) {
    Appraisal own = AppraisalOf({});
    for (int claims = 0;
         claims <= most_claims && own.legality == Legality::kNever; ++claims) {
      own = AppraiseAfterClaims(route, seat, claims);
    }
    for (const int wider : routes_[route].wider) {
      if (out[wider].legality < own.legality ||
          out[wider].claims > own.claims || out[wider].guess > own.guess) {
        continue;
      }
      own.adds_no_win = true;
      own.adds_no_tier |= out[wider].tier >= own.tier;
    }
    out[route] = own;
  }
}

// The order of calls makes no difference, so each mix is tried once: in the
// order of MeldCall, from `first`.
bool RouteBook::WinsAfterCalls(const Facts& seat, int calls, MeldCall first,
                               const RouteSet& open, Appraisal* out) const {
  using enum MeldCall;
  if (calls == 0) {
    if (const KnownSeat* known = Known(seat); known == nullptr) {
      AppraiseAsItIs(seat, out);
    } else if (known->wins_as_it_is) {
      std::ranges::copy(known->appraisals, out);
    } else {
      return false;
    }
    for (std::size_t route = 0; route < routes_.size(); ++route) {
      if (open[route] && out[route].legality != Legality::kNever) return true;
    }
    return false;
  }
  for (const MeldCall call :
       {kPung, kChow, kDirectKong, kConcealedKong, kAddedKong}) {
    if (call >= first && MayCall(rules_, seat, call) &&
        WinsAfterCalls(AfterCall(seat, call), calls - 1, call, open, out)) {
      for (Appraisal& each : std::span(out, routes_.size())) each.AddCall(call);
      return true;
    }
  }
  return false;
}

// Gives whether the seat needs no more than the usual claims.
bool RouteBook::Appraise(const Facts& seat, const RouteSet& open,
                         int most_calls, Appraisal* out) const {
  for (int calls = 0; calls <= most_calls; ++calls) {
    if (WinsAfterCalls(seat, calls, MeldCall::kPung, open, out)) {
      return calls == 0;
    }
  }
  std::fill_n(out, routes_.size(), AppraisalOf({}));
  return false;
}

RouteBook::SeatKey RouteBook::KeyOf(const Facts& seat) const {
  SeatKey key = {};
  for (std::size_t i = 0; i < seat_facts_.size(); ++i) {
    key[i] = std::min(seat[seat_facts_[i]], 255);
  }
  for (const Fact fact : melded_facts_) key.back() |= seat[fact] != 0;
  return key;
}

const RouteBook::KnownSeat* RouteBook::Known(const Facts& seat) const {
  const auto known = std::ranges::find(seats_, KeyOf(seat), &KnownSeat::key);
  return known == seats_.end() ? nullptr : &*known;
}

// Breadth first, so that the seats with the fewest melds are surely known.
void RouteBook::AppraiseUsualSeats() {
  std::vector<Facts> queue = {UsualSeat()};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Facts seat = queue[next];
    // Two kongs are too rare to be worth the time that making a room takes.
    if (Known(seat) != nullptr || seat[Fact::kKongs] > 1) continue;
    if (seats_.size() * routes_.size() > kMostKnownAppraisals) return;
    std::vector<Appraisal> appraisals(routes_.size());
    const bool wins =
        Appraise(seat, ~RouteSet(), kSetsInHand, appraisals.data());
    seats_.push_back({KeyOf(seat), wins, std::move(appraisals)});
    if (seat[Fact::kMelds] == kSetsInHand) continue;
    for (const MeldCall call : NewMeldCalls(rules_)) {
      queue.push_back(AfterCall(seat, call));
    }
  }
}

std::span<const Appraisal> RouteBook::For(const Facts& seat,
                                          Scratch& scratch) const {
  const KnownSeat* const known = Known(seat);
  return known != nullptr ? known->appraisals
                          : Among(~RouteSet(), seat, kSetsInHand, scratch);
}

std::span<const Appraisal> RouteBook::Among(const RouteSet& open,
                                            const Facts& seat, int most_calls,
                                            Scratch& scratch) const {
  Appraise(seat, open, most_calls, scratch.data());
  return std::span(scratch).first(routes_.size());
}

SmallVector<RouteWord, 8> RouteBook::WordsOf(int route, Facts seat,
                                             const Appraisal& appraisal) const {
  SmallVector<RouteWord, 8> words;
  for (const int index : routes_[route].traits) {
    const Trait& trait = traits_.all[index];
    if (trait.points > 0) words.push_back({trait.name, trait.label});
  }
  if (ScoresInCode(rules_)) return words;
  for (int i = 0; i < appraisal.call_count(); ++i) {
    seat = AfterCall(seat, appraisal.calls[i]);
  }
  Facts usual = facts_[route].usual;
  CopySeat(seat, appraisal.declares, usual);
  RowValues values = {};
  rows_->patterns.Count(usual, &values);
  int row = 0;
  for (const PatternRow& written : rows_->patterns.rows()) {
    if (usual.scored[row] && values[row] > 0 && !words.full()) {
      words.push_back({written.name, written.label});
    }
    ++row;
  }
  return words;
}

}  // namespace zimo
