#include "env/routes/route_chooser.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

namespace zimo {
namespace {

// The mixes of each length that are tried. It bounds the time that a room with
// many rows takes to make.
constexpr std::size_t kMostMixesOfALength = 2000;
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
    for (const MeldCall call : NewMeldCalls(book.rules_)) {
      add(AfterCall(seat, call));
    }
  }
  if (!book.bars_wins_) return;
  // The seat that most tests on seats would favour.
  Facts favoured = UsualSeat();
  favoured[Fact::kDealer] = favoured[Fact::kDeclared] = 1;
  for (const MeldCall call : NewMeldCalls(book.rules_)) {
    favoured = AfterCall(favoured, call);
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
  if (kept.size() > kMostRoutes) {
    std::ranges::stable_sort(kept, {}, [this](const Candidate* candidate) {
      return NeedFor(*candidate);
    });
    kept.resize(kMostRoutes);
    std::ranges::sort(kept);  // Wider routes come first again.
  }

  book_.routes_.clear();
  book_.facts_.clear();
  for (const Candidate* candidate : kept) Keep(candidate->route);
  return any_legal;
}

// Breadth first. Each mix is reached once, by adding its last trait.
void RouteBook::Chooser::TryMixes() {
  Try({});
  if (const auto& mixes = book_.traits_.mixes; !mixes.empty()) {
    for (const TraitList& mix : mixes) Try(mix);
    return;
  }
  for (int first = 0; first < std::ssize(candidates_);) {
    std::vector<int> shorter;
    for (; first < std::ssize(candidates_); ++first) {
      if (IsWorthExtending(candidates_[first])) shorter.push_back(first);
    }
    // If not all can be extended, it is those nearest the room's minimum.
    if (shorter.size() * traits_.size() > 2 * kMostMixesOfALength) {
      std::ranges::stable_sort(shorter, std::greater(), [this](int place) {
        return candidates_[place].verdicts[0].least_count;
      });
    }
    for (const int place : shorter) {
      if (candidates_.size() - first >= kMostMixesOfALength) break;
      Extend(candidates_[place].route.traits);
    }
  }
}

void RouteBook::Chooser::Extend(TraitList list) {
  const int last = list.empty() ? -1 : traits_[list[list.size() - 1]].family;
  for (int trait = 0; trait < std::ssize(traits_); ++trait) {
    if (traits_[trait].family <= last) continue;
    list.push_back(trait);
    Try(list);
    list.pop_back();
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

// Those with one trait weaker, or without it.
SmallVector<const RouteBook::Chooser::Candidate*, kMostTraits>
RouteBook::Chooser::WiderThan(const Candidate& candidate) const {
  SmallVector<const Candidate*, kMostTraits> found;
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
    if (wider != places_.end()) found.push_back(&candidates_[wider->second]);
  }
  return found;
}

bool RouteBook::Chooser::EachTraitMatters(const Candidate& candidate) const {
  return std::ranges::all_of(WiderThan(candidate), [&](const Candidate* wider) {
    return Differ(candidate, *wider);
  });
}

RouteBook::Chooser::Need RouteBook::Chooser::NeedFor(
    const Candidate& candidate) const {
  if (candidate.route.is_shape_alone()) return Need::kShape;
  Need need = Need::kNone;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const Legality own = candidate.verdicts[seat].legality;
    if (own == Legality::kNever) continue;
    const bool unbars =
        std::ranges::all_of(WiderThan(candidate), [&](const Candidate* wider) {
          return wider->verdicts[seat].legality < own;
        });
    const bool is_usual = seat == 0 && own >= Legality::kLikely;
    need = std::min(need, !unbars    ? Need::kValue
                          : is_usual ? Need::kUsualWin
                                     : Need::kRareWin);
  }
  return need;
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
