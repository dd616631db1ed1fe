#include "eval/arena.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "base/thread_pool.h"
#include "env/action_check.h"
#include "env/table/match.h"
#include "env/table/table.h"

namespace zimo {
namespace {

// Small blocks keep the threads evenly busy.
constexpr int kDealsInBlock = 4;

// One deal with the agent in one seat.
class Game {
 public:
  Game(const Room& room, const ArenaOptions& options, std::int64_t deal,
       Seat seat, int number, DealTally& tally)
      : number_(number),
        dealing_(options.matches ? Dealing::kMatches : Dealing::kFixed),
        hands_(options.matches ? room.rules().hands_per_match : 1),
        address_{WallSeed(options.purpose, options.seed),
                 static_cast<std::uint64_t>(deal)},
        seat_(seat),
        random_(StreamSeed(address_.seed, deal, seat, /*apart from walls*/ 0)),
        table_(room, DealHand(room, dealing_, address_)),
        tally_(&tally),
        prospects_(options.measure_luck ? std::make_unique<Prospects>()
                                        : nullptr) {}

  SeatView view() const { return table_.view(); }
  TurnPlace place() const { return {number_, !asked_[table_.seat_to_act()]}; }
  const LuckWeights& luck() const { return luck_; }

  void Apply(Action action) {
    if (table_.seat_to_act() == seat_) {
      tally_->AddDecision(table_.legal(), action);
    }
    asked_[table_.seat_to_act()] = true;
    table_.Apply(action);
    if (prospects_ == nullptr || table_.done()) return;
    const DrawLuck drawn =
        LuckOfDraw(table_, *prospects_, /*values=*/{}, /*unit=*/1);
    std::ranges::transform(luck_, drawn[seat_], luck_.begin(), std::plus());
  }

  // Plays on until a policy must decide, and gives its player. Null once the
  // game is over.
  const Player* AwaitPolicy(const Player& player, const Player& against) {
    while (address_.hand < hands_) {
      while (!table_.done()) {
        const Player& next = table_.seat_to_act() == seat_ ? player : against;
        if (next.agent == nullptr) return &next;
        Apply(next.agent->Decide(table_.view(), random_));
      }
      EndHand();
    }
    return nullptr;
  }

 private:
  void EndHand() {
    const Room& room = table_.room();
    tally_->AddHand(table_, seat_);
    std::ranges::transform(totals_, table_.scores(), totals_.begin(),
                           std::plus());
    if (++address_.hand == hands_) {
      return tally_->AddMatch(totals_, room.players(), seat_);
    }
    asked_ = {};
    table_ =
        Table(room, DealHand(room, dealing_, address_, table_.outcome().next));
  }

  int number_;
  std::array<bool, kMaxPlayers> asked_ = {};  // In this hand.
  Dealing dealing_;
  std::uint64_t hands_;
  HandAddress address_;
  Seat seat_;
  Random random_;
  Table table_;
  Scores totals_ = {};
  DealTally* tally_;  // Shared with the deal's other games.
  std::unique_ptr<Prospects> prospects_;
  LuckWeights luck_ = {};
};

using PlayGames = std::function<Status(std::span<Game>)>;

// The deals from `first` up to `end`, counted from the options' first.
Status PlayBlock(const Room& room, const ArenaOptions& options, int worker,
                 std::int64_t first, std::int64_t end, const PlayGames& play,
                 PlayStats& stats) {
  std::vector<DealTally> tallies(end - first);
  std::vector<Game> games;
  games.reserve(tallies.size() * room.players());
  for (std::int64_t deal = first; deal < end; ++deal) {
    for (Seat seat = 0; seat < room.players(); ++seat) {
      const int number =
          worker * kDealsInBatch * kMaxPlayers + static_cast<int>(games.size());
      games.emplace_back(room, options, options.first_deal + deal, seat, number,
                         tallies[deal - first]);
    }
  }
  ZIMO_RETURN_IF_ERROR(play(games));
  auto game = games.begin();
  for (std::int64_t deal = first; deal < end; ++deal) {
    const DealTally& tally = tallies[deal - first];
    stats.AddDeal(tally);
    if (options.results.empty()) continue;
    DealResult& result = options.results[deal] = {tally.points, tally.hands};
    for (Seat seat = 0; seat < room.players(); ++seat) {
      std::ranges::transform(result.luck, game++->luck(), result.luck.begin(),
                             std::plus());
    }
  }
  return Ok();
}

StatusOr<PlayStats> PlayAll(const Room& room, const ArenaOptions& options,
                            int block_size, const PlayGames& play) {
  if (options.deals < 1 || options.deals > kMaxDeals) {
    return BadInput("deals must be from 1 to ", kMaxDeals);
  }
  ZIMO_RETURN_IF_ERROR(CheckThreads(options.threads));
  ThreadPool pool(options.threads);
  std::vector<PlayStats> stats(pool.size());
  std::vector<Status> statuses(pool.size());
  std::atomic<std::int64_t> next = 0;
  std::atomic<std::int64_t> done = 0;
  pool.Run([&](int worker) {
    PlayStats own;
    Status status;
    while (status.ok()) {
      const std::int64_t first = next.fetch_add(block_size);
      const std::int64_t end = std::min(first + block_size, options.deals);
      if (first >= end) break;
      status = PlayBlock(room, options, worker, first, end, play, own);
      done += end - first;
      if (status.ok() && worker == 0 && options.progress) {
        status = options.progress(done);
      }
    }
    if (!status.ok()) next = options.deals;
    stats[worker] = own;
    statuses[worker] = status;
  });

  PlayStats total;
  for (int worker = 0; worker < pool.size(); ++worker) {
    ZIMO_RETURN_IF_ERROR(statuses[worker]);
    total += stats[worker];
  }
  return total;
}

Status AskPolicy(const BatchPolicy& policy, std::span<Game* const> games) {
  if (games.empty()) return Ok();
  std::vector<SeatView> views;
  std::vector<TurnPlace> places;
  for (const Game* game : games) {
    views.push_back(game->view());
    places.push_back(game->place());
  }
  std::vector<Action> actions(games.size());
  ZIMO_RETURN_IF_ERROR(policy(views, places, actions));
  for (std::size_t row = 0; row < games.size(); ++row) {
    const Status legal = CheckLegal(actions[row].id(), views[row].legal(),
                                    views[row].room().actions());
    if (!legal.ok()) return legal.In(Cat("row ", row));
    games[row]->Apply(actions[row]);
  }
  return Ok();
}

Status PlayInLockstep(const Player& player, const Player& against,
                      std::span<Game> games) {
  while (true) {
    std::vector<Game*> for_player;
    std::vector<Game*> for_against;
    for (Game& game : games) {
      const Player* next = game.AwaitPolicy(player, against);
      if (next == nullptr) continue;
      (next == &player ? for_player : for_against).push_back(&game);
    }
    ZIMO_RETURN_IF_ERROR(player.status());
    ZIMO_RETURN_IF_ERROR(against.status());
    if (for_player.empty() && for_against.empty()) return Ok();
    ZIMO_RETURN_IF_ERROR(AskPolicy(player.policy, for_player));
    ZIMO_RETURN_IF_ERROR(AskPolicy(against.policy, for_against));
  }
}

}  // namespace

StatusOr<PlayStats> Evaluate(const Room& room, const Player& player,
                             const Player& against,
                             const ArenaOptions& options) {
  const bool batched = player.policy || against.policy;
  return PlayAll(room, options, batched ? kDealsInBatch : kDealsInBlock,
                 [&](std::span<Game> games) {
                   return PlayInLockstep(player, against, games);
                 });
}

StatusOr<PlayStats> Evaluate(const Room& room, const Agent& agent,
                             const Agent& against,
                             const ArenaOptions& options) {
  return Evaluate(room, Player{&agent}, Player{&against}, options);
}

}  // namespace zimo
