#include "env/routes/route_chooser.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace zimo {
namespace {

// Bounds the time that a room with many rows takes to make.
constexpr std::size_t kMostCandidates = 4000;
// A legal route is tried with more traits only while it has fewer than these.
constexpr int kMostTraitsForValue = 2;

std::array<std::uint8_t, kMostTraits + 1> KeyOfTraits(const TraitList& list) {
  std::array<std::uint8_t, kMostTraits + 1> key = {};
  std::ranges::copy(list, key.begin());
  key.back() = list.size();
  return key;
}

// Whether every hand on `narrow` is on `wide` too.
bool LiesWithin(const std::vector<Trait>& traits, const Route& narrow,
                const Route& wide) {
  const auto is_implied = [&](int wanted) {
    return std::ranges::any_of(narrow.traits, [&](int held) {
      while (held > wanted) held = traits[held].weaker;
      return held == wanted;
    });
  };
  return narrow.shape == wide.shape &&
         std::ranges::all_of(wide.traits, is_implied);
}

}  // namespace

RouteBook::Chooser::Chooser(RouteBook& book, int most_melds)
    : book_(book), traits_(book.traits_.all), seats_({UsualSeat()}) {
  std::vector<SeatKey> keys = {book.KeyOf(seats_[0])};
  const auto add = [&](const Facts& seat) {
    if (std::ranges::count(keys, book.KeyOf(seat)) > 0) return;
    keys.push_back(book.KeyOf(seat));
    seats_.push_back(seat);
  };
  // `seats_` is also the queue of a breadth-first walk.
  std::size_t next = 0;
  while (next < seats_.size() && seats_[next][Fact::kMelds] < most_melds) {
    const Facts seat = seats_[next++];
    for (const MeldKind kind : MeldKindsOf(book.rules_)) {
      add(WithMeld(seat, kind));
    }
  }
  if (!book.bars_wins_) return;
  // The seat that most tests on seats would favour.
  Facts favoured = UsualSeat();
  favoured[Fact::kDealer] = favoured[Fact::kDeclared] = 1;
  for (const MeldKind kind : MeldKindsOf(book.rules_)) {
    favoured = WithMeld(favoured, kind);
  }
  add(favoured);
}

bool RouteBook::Chooser::Choose() {
  TryMixes();
  const bool any_legal = ChoosePlainWin();

  std::vector<const Candidate*> kept;
  for (const Candidate& candidate : candidates_) {
    if (candidate.route.is_shape_alone() || EachTraitMatters(candidate)) {
      kept.push_back(&candidate);
    }
  }
  // If there are too many, those go that no usual seat could win on.
  const auto is_remote = [](const Candidate* candidate) {
    return !candidate->route.is_shape_alone() &&
           std::ranges::max(candidate->verdicts, {}, &Verdict::legality)
                   .legality == Legality::kNever;
  };
  if (kept.size() > kMostRoutes) std::erase_if(kept, is_remote);
  kept.resize(std::min<std::size_t>(kept.size(), kMostRoutes));

  book_.routes_.clear();
  book_.facts_.clear();
  for (const Candidate* candidate : kept) Keep(candidate->route);
  return any_legal;
}

// Breadth first. Each mix is reached once, by adding its last trait.
void RouteBook::Chooser::TryMixes() {
  Try({});
  for (std::size_t next = 0; next < candidates_.size(); ++next) {
    if (!IsWorthExtending(candidates_[next])) continue;
    const TraitList list = candidates_[next].route.traits;
    const int last = list.empty() ? -1 : traits_[list[list.size() - 1]].family;
    for (int trait = 0; trait < std::ssize(traits_); ++trait) {
      if (traits_[trait].family <= last) continue;
      if (candidates_.size() == kMostCandidates) return;
      TraitList longer = list;
      longer.push_back(trait);
      Try(longer);
    }
  }
}

void RouteBook::Chooser::Try(const TraitList& list) {
  const std::optional<Route> route =
      Route::Join(book_.rules_, book_.traits_, list);
  if (!route) return;
  const RouteFacts facts(book_.rules_, book_.traits_, *route, book_.self_draw_);
  Candidate candidate = {*route, {}};
  for (const Facts& seat : seats_) {
    candidate.verdicts.push_back(book_.Judge(*route, facts, seat));
  }
  places_[KeyOfTraits(list)] = static_cast<int>(candidates_.size());
  candidates_.push_back(std::move(candidate));
}

bool RouteBook::Chooser::IsWorthExtending(const Candidate& candidate) const {
  const Route& route = candidate.route;
  // The items of a scorer in code add up, so a mix of them is seldom in a new
  // tier, and hardly ever made.
  const int most_for_value =
      book_.rules_.scoring == Scoring::kZui ? 1 : kMostTraitsForValue;
  const int traits = route.traits.size() - (route.shape != Fact::kSets);
  const bool is_legal = candidate.verdicts[0].legality >= Legality::kLikely;
  return !route.traits.full() && (traits < most_for_value || !is_legal);
}

bool RouteBook::Chooser::ChoosePlainWin() {
  std::optional<Verdict> plain;
  bool any_legal = false;
  book_.plain_route_ = candidates_[0].route;
  // The usual seat comes first, then likely wins, then cheap ones.
  for (std::size_t seat = 0; seat < seats_.size() && !plain; ++seat) {
    const auto order = [](const Verdict& verdict) {
      return std::pair(verdict.legality < Legality::kLikely, verdict.pay);
    };
    for (const Candidate& candidate : candidates_) {
      const Verdict& verdict = candidate.verdicts[seat];
      if (verdict.legality == Legality::kNever) continue;
      any_legal = true;
      if (verdict.pay > 0 && (!plain || order(verdict) < order(*plain))) {
        plain = verdict;
        book_.plain_route_ = candidate.route;
      }
    }
  }
  if (plain) {
    book_.plain_value_ = std::max(plain->value, 1);
    book_.plain_pay_ = plain->pay;
    book_.plain_declares_ = plain->declares;
  }
  return any_legal;
}

bool RouteBook::Chooser::EachTraitMatters(const Candidate& candidate) const {
  const TraitList& list = candidate.route.traits;
  for (const int dropped : list) {
    // Another shape is not a wider route.
    if (traits_[dropped].shape != Fact::kSets) continue;
    TraitList less;
    for (const int trait : list) {
      const int left = trait == dropped ? traits_[trait].weaker : trait;
      if (left != Trait::kNone) less.push_back(left);
    }
    const auto wider = places_.find(KeyOfTraits(less));
    if (wider != places_.end() &&
        !Differ(candidate, candidates_[wider->second])) {
      return false;
    }
  }
  return true;
}

// Counting more toward the room's minimum matters even where it is not enough,
// since another seat's kongs or melds may make up the rest.
bool RouteBook::Chooser::Differ(const Candidate& narrow,
                                const Candidate& wide) const {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const Verdict& own = narrow.verdicts[seat];
    const Verdict& other = wide.verdicts[seat];
    const bool dearer = own.legality != Legality::kNever &&
                        book_.TierOf(own.pay) > book_.TierOf(other.pay);
    if (dearer || own.legality > other.legality ||
        own.least_count > other.least_count ||
        own.most_count > other.most_count) {
      return true;
    }
  }
  return false;
}

void RouteBook::Chooser::Keep(Route route) {
  route.Prepare(book_.rules_, book_.traits_);
  for (int other = 0; other < std::ssize(book_.routes_); ++other) {
    if (LiesWithin(traits_, route, book_.routes_[other])) {
      route.wider.push_back(other);
    }
  }
  book_.facts_.emplace_back(book_.rules_, book_.traits_, route,
                            book_.self_draw_);
  book_.routes_.push_back(std::move(route));
}

}  // namespace zimo
