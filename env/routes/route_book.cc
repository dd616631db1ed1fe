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

std::vector<Fact> SeatFactsRead(const Rules& rules, const CompiledRows& rows) {
  FactSet for_wins = rows.ready_when.reads();
  for (int row = 0; row < std::ssize(rows.patterns.rows()); ++row) {
    for_wins |= rows.patterns.test(row).reads();
  }
  for (const CompiledTest& row : rows.conditions) for_wins |= row.test.reads();
  for_wins.Add(Fact::kMelds);
  // It tells whether an open meld is a pung, which may yet become a kong.
  if (for_wins.Has(Fact::kKongs)) for_wins.Add(Fact::kChows);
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

Facts UsualSeat() {
  Facts seat;
  seat[Fact::kNoOpenMeld] = seat[Fact::kStreak] = 1;
  return seat;
}

Facts WithMeld(Facts seat, MeldKind kind) {
  using enum Fact;
  const bool concealed = kind == MeldKind::kConcealedKong;
  ++seat[kMelds];
  ++seat[concealed ? kConcealedKongs : kOpenMelds];
  seat[kChows] += kind == MeldKind::kChow;
  seat[kKongs] += kind >= MeldKind::kKong;
  seat[kNoOpenMeld] = seat[kOpenMelds] == 0;
  return seat;
}

SmallVector<MeldKind, 4> MeldKindsOf(const Rules& rules) {
  SmallVector<MeldKind, 4> kinds;
  if (rules.pung) kinds.push_back(MeldKind::kPung);
  if (rules.chow) kinds.push_back(MeldKind::kChow);
  if (rules.direct_kong || rules.added_kong) kinds.push_back(MeldKind::kKong);
  if (rules.concealed_kong) kinds.push_back(MeldKind::kConcealedKong);
  return kinds;
}

RouteBook::RouteBook(const Rules& rules,
                     std::shared_ptr<const CompiledRows> rows)
    : rules_(rules),
      rows_(std::move(rows)),
      traits_(TraitsOf(rules, rows_->reads)),
      bars_wins_(rules.min_value > 0 || !rules.conditions.empty()),
      seat_facts_(SeatFactsRead(rules, *rows_)) {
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
  if (declares) facts[Fact::kDeclared] = 1;
}

// It notes the count among the facts too.
int RouteBook::CountOf(const Route& route, Facts& facts) const {
  if (rules_.scoring != Scoring::kZui) return rows_->patterns.Count(facts);
  int count = traits_.plain_points;
  for (const int trait : route.traits) count += traits_.all[trait].points;
  facts[Fact::kValue] = std::min(count, WordOf(Fact::kValue).most);
  return count;
}

void RouteBook::Price(const Route& route, Facts usual, Verdict& verdict) const {
  const auto count_by = [&](bool self_draw) {
    usual[Fact::kSelfDraw] = self_draw;
    usual[Fact::kDiscard] = !self_draw;
    // A hand that wins has at least the minimum, whatever its usual facts.
    return std::max(CountOf(route, usual), rules_.min_value);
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
  verdict.value = ValueOfCount(rules_, count_by(/*self_draw=*/true));
  verdict.pay = others * share(verdict.value, /*fed=*/false);
  if (!rules_.discard_wins) return;

  const bool passes_self_drawn = passes_conditions();
  const int count = count_by(/*self_draw=*/false);
  if (count >= rules_.min_claim_value &&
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
  const bool by_rows = rules_.scoring != Scoring::kZui;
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
      const int least = count - traits_.plain_points + rules_.zui.win;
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
          .declares = verdict.declares,
          .adds_no_win = false,
          .adds_no_tier = false};
}

Appraisal RouteBook::PlainWinOf(const Facts& seat, bool declares) const {
  if (seat[Fact::kMelds] > plain_route_.most_melds) return AppraisalOf({});
  const RouteFacts facts(rules_, traits_, plain_route_, self_draw_);
  return AppraisalOf(JudgeAs(plain_route_, facts, seat, declares));
}

void RouteBook::AppraiseAsItIs(const Facts& seat, Appraisal* out) const {
  for (std::size_t route = 0; route < routes_.size(); ++route) {
    Appraisal own = AppraisalOf(Judge(routes_[route], facts_[route], seat));
    for (const int wider : routes_[route].wider) {
      if (out[wider].legality < own.legality) continue;
      own.adds_no_win = true;
      own.adds_no_tier |= out[wider].tier >= own.tier;
    }
    out[route] = own;
  }
}

// The order of calls makes no difference, so each mix is tried once: in the
// order of MeldKindsOf from `first_kind`, with kongs added to pungs last.
bool RouteBook::WinsAfterCalls(const Facts& seat, int calls, int first_kind,
                               const RouteSet& open, Appraisal* out) const {
  using enum Fact;
  if (calls == 0) {
    const auto known = std::ranges::find(seats_, KeyOf(seat), &KnownSeat::key);
    if (known == seats_.end()) {
      AppraiseAsItIs(seat, out);
    } else if (known->calls == 0) {
      std::ranges::copy(known->appraisals, out);
    } else {
      return false;
    }
    for (std::size_t route = 0; route < routes_.size(); ++route) {
      if (open[route] && out[route].legality != Legality::kNever) return true;
    }
    return false;
  }
  const SmallVector<MeldKind, 4> kinds = MeldKindsOf(rules_);
  for (int kind = first_kind; kind < kinds.size(); ++kind) {
    if (seat[kMelds] < kSetsInHand &&
        WinsAfterCalls(WithMeld(seat, kinds[kind]), calls - 1, kind, open,
                       out)) {
      return true;
    }
  }
  const int pungs = seat[kMelds] - seat[kChows] - seat[kKongs];
  if (pungs == 0 || !rules_.added_kong) return false;
  Facts with_kong = seat;
  ++with_kong[kKongs];
  return WinsAfterCalls(with_kong, calls - 1, kinds.size(), open, out);
}

// Gives the calls that the seat still needs, and appraises it as after those.
int RouteBook::Appraise(const Facts& seat, const RouteSet& open, int most_calls,
                        Appraisal* out) const {
  for (int calls = 0; calls <= most_calls; ++calls) {
    if (WinsAfterCalls(seat, calls, 0, open, out)) return calls;
  }
  std::fill_n(out, routes_.size(), AppraisalOf({}));
  return 0;
}

RouteBook::SeatKey RouteBook::KeyOf(const Facts& seat) const {
  SeatKey key = {};
  const std::size_t size = std::min(seat_facts_.size(), key.size());
  for (std::size_t i = 0; i < size; ++i) {
    key[i] = std::min(seat[seat_facts_[i]], 255);
  }
  return key;
}

// Breadth first, so that the seats with the fewest melds are surely known.
void RouteBook::AppraiseUsualSeats() {
  std::vector<Facts> queue = {UsualSeat()};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Facts seat = queue[next];
    const SeatKey key = KeyOf(seat);
    if (std::ranges::count(seats_, key, &KnownSeat::key) > 0) continue;
    if (seats_.size() * routes_.size() > kMostKnownAppraisals) return;
    std::vector<Appraisal> appraisals(routes_.size());
    const int calls =
        Appraise(seat, ~RouteSet(), kSetsInHand, appraisals.data());
    seats_.push_back({key, calls, std::move(appraisals)});
    if (seat[Fact::kMelds] == kSetsInHand) continue;
    for (const MeldKind kind : MeldKindsOf(rules_)) {
      queue.push_back(WithMeld(seat, kind));
    }
  }
}

SeatRoutes RouteBook::For(const Facts& seat, Scratch& scratch) const {
  const auto known = std::ranges::find(seats_, KeyOf(seat), &KnownSeat::key);
  if (known != seats_.end()) return {known->appraisals, known->calls};
  return Among(~RouteSet(), seat, kSetsInHand, scratch);
}

SeatRoutes RouteBook::Among(const RouteSet& open, const Facts& seat,
                            int most_calls, Scratch& scratch) const {
  const int calls = Appraise(seat, open, most_calls, scratch.data());
  return {std::span(scratch).first(routes_.size()), calls};
}

SmallVector<RouteWord, 8> RouteBook::WordsOf(int route, const Facts& seat,
                                             const Appraisal& appraisal) const {
  SmallVector<RouteWord, 8> words;
  for (const int index : routes_[route].traits) {
    const Trait& trait = traits_.all[index];
    if (trait.points > 0) words.push_back({trait.name, trait.label});
  }
  if (rules_.scoring == Scoring::kZui) return words;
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
