// One seat at a Botzone table of Chinese Official. It follows the judge's
// requests, and answers them with an agent's choices.
//
//   BotzoneSeat seat(room);
//   ZIMO_RETURN_IF_ERROR(seat.Hear("3 1 PLAY W4"));
//   ZIMO_ASSIGN_OR_RETURN(const std::string response, seat.Answer(agent,
//   random)); seat.NoteResponse(response);

#ifndef ZIMO_SDK_BOTZONE_BOTZONE_SEAT_H_
#define ZIMO_SDK_BOTZONE_BOTZONE_SEAT_H_

#include <span>
#include <string>
#include <string_view>

#include "agents/agent.h"
#include "base/random.h"
#include "base/status.h"
#include "env/query/snapshot.h"
#include "env/room.h"

namespace zimo {

class BotzoneSeat {
 public:
  // The room must outlive it.
  explicit BotzoneSeat(const Room& room) : room_(&room) {}

  Status Hear(std::string_view request);
  // To the last request. A claim for a chow or pung names its discard too.
  StatusOr<std::string> Answer(const Agent& agent, Random& random) const;
  // The judge does not repeat the tile of the seat's own concealed kong.
  void NoteResponse(std::string_view response);

  // What the seat sees, while it has something to decide.
  const Snapshot& snapshot() const { return snapshot_; }

 private:
  using Words = std::span<const std::string>;

  Status Sit(Words words);
  Status TakeDeal(Words words);
  Status HearOfSeat(Words words);
  Status Draw(Seat seat, Tile tile);
  Status Play(Seat seat, Tile tile);
  Status Claim(Seat seat, Meld meld);
  Status ConcealKong(Seat seat);
  Status OfferAddedKong(Seat seat, Tile tile);
  Status RemoveFromHand(Seat seat, const TileBag& tiles);
  StatusOr<Action> Decide(const Agent& agent, Random& random) const;

  const Room* room_;
  Snapshot snapshot_;
  Seat konged_ = kNobody;  // Whose replacement comes next.
  Seat drew_ = kNobody;    // Whose turn it is, after a draw.
  Tile own_kong_ = kNoTile;
};

}  // namespace zimo

#endif  // ZIMO_SDK_BOTZONE_BOTZONE_SEAT_H_
