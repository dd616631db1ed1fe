#include "web/ratings.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "base/json.h"
#include "logs/examples.h"
#include "web/advice.h"
#include "web/judgement.h"

namespace zimo {

Status Ratings::Advance(const JudgeMaker& make_judge,
                        std::chrono::milliseconds time) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  std::map<std::shared_ptr<const Room>, std::unique_ptr<Agent>> judges;
  while (reader_ != nullptr) {
    const LoggedHand* hand = reader_->Next();
    if (hand == nullptr) {
      reader_.reset();
      break;
    }
    ++hands_read_;
    if (hand->verdict.ok()) {
      std::unique_ptr<Agent>& judge = judges[hand->room];
      if (judge == nullptr) {
        ZIMO_ASSIGN_OR_RETURN(judge, make_judge(hand->room->rules()));
      }
      Add(*hand, *judge);
      ZIMO_RETURN_IF_ERROR(judge->status());
    }
    if (std::chrono::steady_clock::now() >= deadline) break;
  }
  return Ok();
}

void Ratings::Add(const LoggedHand& hand, const Agent& judge) {
  const Room& room = *hand.room;
  std::array<Tally*, kMaxPlayers> tallies = {};
  for (Seat seat = 0; seat < room.players(); ++seat) {
    const bool is_named = hand.log && seat < std::ssize(hand.log->players) &&
                          !hand.log->players[seat].empty();
    tallies[seat] =
        &tallies_[is_named ? Player(hand.log->players[seat]) : Player(seat)];
    ++tallies[seat]->hands;
  }
  std::array<int, kMaxPlayers> decisions = {};
  ForEachExample(room, hand.verdict, kEverySeat, [&](const Example& example) {
    const Seat seat = example.view.seat();
    const int decision = decisions[seat]++;
    if (example.unknown || example.view.legal().size() == 1) return;
    const Judgement judgement =
        Judge(room, Advise(judge, example.view, decision), example.action);
    Tally& tally = *tallies[seat];
    ++tally.decisions;
    tally.agreements += judgement.agrees;
    tally.mistakes += judgement.mistake;
    if (judgement.lost) tally.lost = tally.lost.value_or(0) + *judgement.lost;
  });
}

Json Ratings::ToJson() const {
  // Until the end, the list is sent again for each slice.
  constexpr std::size_t kMostPlayersSoFar = 100;
  std::vector<const std::pair<const Player, Tally>*> busiest;
  busiest.reserve(tallies_.size());
  for (const auto& entry : tallies_) busiest.push_back(&entry);
  std::ranges::stable_sort(busiest, std::greater(), [](const auto* entry) {
    return entry->second.hands;
  });
  const bool done = reader_ == nullptr;
  if (!done) busiest.resize(std::min(busiest.size(), kMostPlayersSoFar));

  Json players = Json::array();
  for (const auto* entry : busiest) {
    const Tally& tally = entry->second;
    Json& json = players.emplace_back(Json{{"hands", tally.hands},
                                           {"decisions", tally.decisions},
                                           {"agreements", tally.agreements},
                                           {"mistakes", tally.mistakes}});
    std::visit([&](const auto& player) { json["player"] = player; },
               entry->first);
    if (tally.lost) json["lost"] = *tally.lost;
  }
  return {{"done", done}, {"hands_read", hands_read_}, {"players", players}};
}

}  // namespace zimo
