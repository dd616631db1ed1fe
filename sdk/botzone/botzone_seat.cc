#include "sdk/botzone/botzone_seat.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.h"
#include "env/query/botzone_tiles.h"
#include "env/query/position.h"

namespace zimo {

Status BotzoneSeat::Hear(std::string_view request) {
  const std::vector<std::string> all = BotzoneWords(request);
  if (all.empty()) return BadInput("the request is empty");
  const Words words = Words(all).subspan(1);
  if (all[0] == "0") return Sit(words);
  if (snapshot_.seats.empty()) {
    return BadInput("a hand begins with 0 SEAT WIND");
  }
  if (all[0] == "1") return TakeDeal(words);
  if (snapshot_.hand.empty()) return BadInput("no tiles have been dealt");
  if (all[0] == "2" && words.size() == 1) {
    ZIMO_ASSIGN_OR_RETURN(const Tile tile, ParseBotzoneTile(words[0]));
    return Draw(snapshot_.seat, tile);
  }
  if (all[0] == "3" && words.size() >= 2) return HearOfSeat(words);
  return BadInput("it is no request of the Chinese Official judge");
}

Status BotzoneSeat::Sit(Words words) {
  if (words.size() != 2) return BadInput("it needs a seat and a round wind");
  *this = BotzoneSeat(*room_);
  ZIMO_ASSIGN_OR_RETURN(snapshot_.seat, ParseBotzoneSeat(words[0]));
  ZIMO_ASSIGN_OR_RETURN(snapshot_.round_wind, ParseBotzoneSeat(words[1]));
  snapshot_.tiles_left = room_->wall_size() - kMaxPlayers * kDealtTiles;
  Snapshot::Side side;
  if (room_->rules().private_walls) {
    side.notes.wall_left = snapshot_.tiles_left / kMaxPlayers;
  }
  while (!snapshot_.seats.full()) snapshot_.seats.push_back(side);
  return Ok();
}

// Each seat's count of flowers comes first.
Status BotzoneSeat::TakeDeal(Words words) {
  if (words.size() != kMaxPlayers + kDealtTiles || !snapshot_.hand.empty()) {
    return BadInput(
        "a hand has one deal, of four counts and 13 tiles, with no flowers");
  }
  for (const std::string& word : words.subspan(kMaxPlayers)) {
    ZIMO_ASSIGN_OR_RETURN(const Tile tile, ParseBotzoneTile(word));
    snapshot_.hand.push_back(tile);
  }
  return Ok();
}

Status BotzoneSeat::HearOfSeat(Words words) {
  ZIMO_ASSIGN_OR_RETURN(const int seat, ParseBotzoneSeat(words[0]));
  const std::string& verb = words[1];
  if (verb == "draw" && words.size() == 2 && seat != snapshot_.seat) {
    return Draw(seat, kNoTile);
  }
  if (verb == "gang" && words.size() == 2) {
    return drew_ == seat ? ConcealKong(seat)
                         : Claim(seat, {MeldKind::kKong, snapshot_.offer.tile});
  }
  const bool is_known =
      verb == "chi" ? words.size() == 4
                    : words.size() == 3 && (verb == "play" || verb == "peng" ||
                                            verb == "bugang");
  if (!is_known) {
    return BadInput(
        "it is none of DRAW, PLAY TILE, PENG TILE, CHI TILE TILE, GANG and "
        "BUGANG TILE");
  }
  ZIMO_ASSIGN_OR_RETURN(const Tile tile, ParseBotzoneTile(words.back()));
  if (verb == "bugang") return OfferAddedKong(seat, tile);
  if (verb == "peng") {
    ZIMO_RETURN_IF_ERROR(Claim(seat, {MeldKind::kPung, snapshot_.offer.tile}));
  } else if (verb == "chi") {
    ZIMO_ASSIGN_OR_RETURN(const Tile lowest, ParseBotzoneChow(words[2]));
    ZIMO_RETURN_IF_ERROR(Claim(seat, {MeldKind::kChow, lowest}));
  }
  return Play(seat, tile);
}

// `tile` is kNoTile for another seat's draw.
Status BotzoneSeat::Draw(Seat seat, Tile tile) {
  if (snapshot_.tiles_left == 0 || drew_ != kNobody || snapshot_.hand.full()) {
    return BadInput("no draw is due");
  }
  // Nobody has robbed the kong, so it stands.
  if (const Offer offer = snapshot_.offer; offer.robbing) {
    Snapshot::Side& side = snapshot_.seats[offer.seat];
    for (Meld& meld : side.melds) {
      if (meld.kind == MeldKind::kPung && meld.tile == offer.tile) {
        meld.kind = MeldKind::kKong;
      }
    }
    side.notes.added_kongs.kinds |= Kind(offer.tile);
  }
  snapshot_.offer = {};
  --snapshot_.tiles_left;
  snapshot_.seats[seat].notes.wall_left -= room_->rules().private_walls;
  snapshot_.drawn = tile;
  snapshot_.replacement = std::exchange(konged_, kNobody) == snapshot_.seat;
  if (tile != kNoTile) snapshot_.hand.push_back(tile);
  drew_ = seat;
  return Ok();
}

Status BotzoneSeat::Play(Seat seat, Tile tile) {
  auto& river = snapshot_.seats[seat].discards;
  if (river.full()) return BadInput("seat ", seat, " has discarded too often");
  // The judge does not tell whether another seat's tile was the one just drawn.
  const auto source = seat != snapshot_.seat    ? Discard::kUnknown
                      : tile == snapshot_.drawn ? Discard::kFromDraw
                                                : Discard::kFromHand;
  river.push_back({tile, source});
  snapshot_.offer = {tile, seat};
  return RemoveFromHand(seat, TileBag().With(tile));
}

Status BotzoneSeat::Claim(Seat seat, Meld meld) {
  const Offer offer = std::exchange(snapshot_.offer, {});
  Snapshot::Side& side = snapshot_.seats[seat];
  if (offer.tile == kNoTile || offer.robbing || offer.seat == seat ||
      side.melds.full() || !Contains(meld.Tiles().kinds(), offer.tile)) {
    return BadInput("seat ", seat, " has no discard to claim for that");
  }
  snapshot_.seats[offer.seat].discards.pop_back();
  meld.fed_by = room_->StepsBetween(seat, offer.seat);
  side.melds.push_back(meld);
  if (meld.kind == MeldKind::kChow) side.notes.chowed.push_back(offer.tile);
  if (meld.IsKong()) konged_ = seat;
  return RemoveFromHand(seat, meld.Tiles().Without(offer.tile));
}

Status BotzoneSeat::ConcealKong(Seat seat) {
  auto& melds = snapshot_.seats[seat].melds;
  const bool is_own = seat == snapshot_.seat;
  if (melds.full() || (is_own && own_kong_ == kNoTile)) {
    return BadInput("seat ", seat, " has declared no kong");
  }
  const Meld kong = is_own ? Meld{MeldKind::kConcealedKong, own_kong_}
                           : Meld{MeldKind::kHiddenKong};
  melds.push_back(kong);
  konged_ = seat;
  return RemoveFromHand(seat, kong.Tiles());
}

Status BotzoneSeat::OfferAddedKong(Seat seat, Tile tile) {
  const auto is_that_pung = [tile](const Meld& meld) {
    return meld.kind == MeldKind::kPung && meld.tile == tile;
  };
  if (std::ranges::none_of(snapshot_.seats[seat].melds, is_that_pung)) {
    return BadInput("seat ", seat, " has no pung of ", BotzoneTileText(tile));
  }
  snapshot_.offer = {tile, seat, /*robbing=*/true};
  konged_ = seat;
  return RemoveFromHand(seat, TileBag().With(tile));
}

// The seat has acted, with those tiles.
Status BotzoneSeat::RemoveFromHand(Seat seat, const TileBag& tiles) {
  drew_ = kNobody;
  snapshot_.drawn = kNoTile;
  snapshot_.replacement = false;
  if (seat != snapshot_.seat) return Ok();
  auto& hand = snapshot_.hand;
  std::vector<Tile> used;
  tiles.AppendTo(used);
  for (const Tile tile : used) {
    Tile* const place = std::ranges::find(hand, tile);
    if (place == hand.end()) {
      return BadInput("the seat holds no ", BotzoneTileText(tile), " for that");
    }
    *place = hand[hand.size() - 1];
    hand.pop_back();
  }
  return Ok();
}

StatusOr<Action> BotzoneSeat::Decide(const Agent& agent, Random& random) const {
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        Position::From(*room_, snapshot_));
  const SeatView view = position.view();
  if (view.legal().empty()) return Action::Pass();
  const Action action = agent.Decide(view, random);
  ZIMO_RETURN_IF_ERROR(agent.status());
  return action;
}

StatusOr<std::string> BotzoneSeat::Answer(const Agent& agent,
                                          Random& random) const {
  const Offer offer = snapshot_.offer;
  const auto seat = static_cast<Seat>(snapshot_.seat);
  const bool is_offered = offer.tile != kNoTile && offer.seat != seat;
  if (!is_offered && snapshot_.drawn == kNoTile) return std::string("PASS");
  ZIMO_ASSIGN_OR_RETURN(const Action action, Decide(agent, random));
  if (action == Action::Pass()) return std::string("PASS");
  if (action == Action::Win()) return std::string("HU");
  const Tile tile = action.tile();
  if (action.kind() == ActionKind::kDiscard) {
    return "PLAY " + BotzoneTileText(tile);
  }
  if (action.kind() == ActionKind::kKong) {
    if (is_offered) return std::string("GANG");
    return (std::ranges::count(snapshot_.hand, tile) == kCopies ? "GANG "
                                                                : "BUGANG ") +
           BotzoneTileText(tile);
  }
  const bool chows = action.kind() == ActionKind::kChow;
  BotzoneSeat after = *this;
  ZIMO_RETURN_IF_ERROR(
      after.Claim(seat, {chows ? MeldKind::kChow : MeldKind::kPung, tile}));
  after.snapshot_.after_call = true;
  ZIMO_ASSIGN_OR_RETURN(const Action discard, after.Decide(agent, random));
  return Cat(chows ? "CHI " + BotzoneTileText(tile + 1) : "PENG", " ",
             BotzoneTileText(discard.tile()));
}

void BotzoneSeat::NoteResponse(std::string_view response) {
  const std::vector<std::string> words = BotzoneWords(response);
  if (words.size() != 2 || words[0] != "gang") return;
  const StatusOr<Tile> tile = ParseBotzoneTile(words[1]);
  own_kong_ = tile.ok() ? *tile : kNoTile;
}

}  // namespace zimo
