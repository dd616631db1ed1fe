#include "eval/tally.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <string_view>

#include "base/bits.h"
#include "base/json.h"
#include "env/notation.h"
#include "env/scoring/scorer.h"
#include "env/table/settler.h"

namespace zimo {
namespace {

bool Allows(const Rules& rules, Action action) {
  const auto in_set = [&](KindSet kinds) {
    return (kinds & ~rules.tiles) == 0;
  };
  const auto can_meld = [&](KindSet kinds) {
    return in_set(kinds) &&
           (rules.claim_wilds || (kinds & rules.wild_tiles) == 0);
  };
  switch (action.kind()) {
    case ActionKind::kDiscard:
      return in_set(Kind(action.tile()));
    case ActionKind::kKong:
      return AllowsKongs(rules) && can_meld(Kind(action.tile()));
    case ActionKind::kPung:
      return rules.pung && can_meld(Kind(action.tile()));
    case ActionKind::kChow:
      return rules.chow && can_meld(RunNamed(action.tile())) &&
             (!IsHonour(action.tile()) || rules.honour_runs);
    case ActionKind::kReady:
      return rules.ready_call != ReadyCall::kNever;
    case ActionKind::kGive:
      return rules.exchange && in_set(Kind(action.tile()));
    case ActionKind::kVoid:
      return rules.void_suit;
    default:
      return true;
  }
}

bool Allows(const Rules& rules, PaidFor reason) {
  if (reason == PaidFor::kSettlement) {
    const StatusOr<CompiledRows> rows = CompiledRows::Compile(rules);
    return rows.ok() &&
           std::ranges::count(rows->settlements, reason, ReasonFor) > 0;
  }
  switch (reason) {
    case PaidFor::kKong:
      return PaysKongs(rules);
    case PaidFor::kRefund:
      return PaysKongs(rules) &&
             (rules.ready_check || rules.refund_kongs_when_drawn ||
              (rules.refund_kong_on_deal_in && rules.discard_wins));
    case PaidFor::kReadyCheck:
      return rules.ready_check;
    case PaidFor::kFollow:
      return rules.follow_payment > 0;
    case PaidFor::kJing:
      return rules.jing;
    case PaidFor::kLowerJing:
      return rules.lower_jing;
    default:
      return true;
  }
}

std::string NameOf(Action action) { return ActionText(action); }

std::string NameOf(PaidFor reason) { return std::string(PaidForName(reason)); }

// `counts` is indexed by the Event's number.
template <typename Event>
void ListUnseen(std::span<const std::int64_t> counts,
                std::span<const Rules> rooms, std::string_view sort,
                std::vector<std::string>& out) {
  for (int index = 0; index < std::ssize(counts); ++index) {
    const auto event = static_cast<Event>(index);
    const auto allows = [&](const Rules& room) { return Allows(room, event); };
    if (counts[index] == 0 && std::ranges::any_of(rooms, allows)) {
      out.push_back(Cat(sort, " ", NameOf(event)));
    }
  }
}

template <typename Event>
Json CountsToJson(std::span<const std::int64_t> counts) {
  Json json = Json::object();
  for (int index = 0; index < std::ssize(counts); ++index) {
    if (counts[index] > 0) {
      json[NameOf(static_cast<Event>(index))] = counts[index];
    }
  }
  return json;
}

void AddEach(std::span<const std::int64_t> from, std::span<std::int64_t> to) {
  std::ranges::transform(from, to, to.begin(), std::plus());
}

}  // namespace

void Tally::AddHand(const Table& table, std::span<const Action> actions,
                    std::span<const Payment> payments) {
  ++hands_;
  drawn_ += table.outcome().drawn();
  for (const Action action : actions) ++actions_[action.id()];
  for (const Payment& payment : payments) {
    ++payments_[static_cast<int>(payment.reason)];
  }
  for (const Seat winner : SetBits(table.outcome().winners)) {
    const Score score = ScoreWin(table.room(), table.WinOf(winner));
    for (const ScoredItem& item : score.Items()) {
      ++items_[std::string(item.name)];
    }
  }
}

Tally& Tally::operator+=(const Tally& other) {
  hands_ += other.hands_;
  drawn_ += other.drawn_;
  AddEach(other.actions_, actions_);
  for (const auto& [name, count] : other.items_) items_[name] += count;
  AddEach(other.payments_, payments_);
  return *this;
}

std::int64_t Tally::steps() const {
  return std::accumulate(actions_.begin(), actions_.end(), std::int64_t{0});
}

std::vector<std::string> Tally::Unseen(const RoomFamily& family) const {
  const std::vector<Rules> rooms = family.Rooms();
  std::vector<std::string> unseen;
  ListUnseen<Action>(actions_, rooms, "action", unseen);
  for (const Rules& room : rooms) {
    for (const std::string& name : PossibleItems(room)) {
      const std::string entry = Cat("item ", name);
      if (!items_.contains(name) && std::ranges::count(unseen, entry) == 0) {
        unseen.push_back(entry);
      }
    }
  }
  ListUnseen<PaidFor>(payments_, rooms, "payment", unseen);
  return unseen;
}

Json Tally::ToJson() const {
  return {{"hands", hands_}, {"steps", steps()},
          {"drawn", drawn_}, {"actions", CountsToJson<Action>(actions_)},
          {"items", items_}, {"payments", CountsToJson<PaidFor>(payments_)}};
}

}  // namespace zimo
