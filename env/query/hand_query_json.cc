#include "env/query/hand_query_json.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "base/json.h"
#include "env/notation.h"
#include "env/query/json_fields.h"
#include "env/query/request.h"
#include "env/query/snapshot_json.h"
#include "env/scoring/win_payment.h"

namespace zimo {
namespace {

struct WayWord {
  std::string_view word;
  bool WinWay::* flag;
  bool self_draw = true;
};
constexpr auto kWayWords = std::to_array<WayWord>({
    {"self_draw", &WinWay::self_draw},
    {"replacement", &WinWay::replacement},
    {"sea", &WinWay::sea},
    {"heavenly", &WinWay::heavenly},
    {"earthly", &WinWay::earthly},
    {"last", &WinWay::last},
    {"rob", &WinWay::rob, false},
    {"after_kong", &WinWay::after_kong, false},
    {"last_discard", &WinWay::last_discard, false},
});

WinWay ReadWay(JsonFields& fields) {
  WinWay way;
  for (const std::string& word : fields.Strings("how")) {
    const auto found =
        std::ranges::find(kWayWords, Lowercase(word), &WayWord::word);
    if (found == kWayWords.end()) {
      fields.Fail("how", Cat("unknown word ", Quoted(word), "; choose from ",
                             Join(kWayWords, ", ", &WayWord::word)));
    } else {
      way.*found->flag = true;
      way.self_draw |= found->self_draw;
    }
  }
  return way;
}

struct HandInRoom {
  Room room;
  LoneHand hand;
  Tile winning_tile = kNoTile;  // It is not among the hand's.
};

StatusOr<HandInRoom> ReadHand(const Room& room, const Request& request) {
  JsonFields fields(request.fields);
  LoneHand hand;
  WrittenHand written = ReadWrittenHand(fields);
  for (const Meld& meld : ReadMelds(fields, written.melds)) {
    hand.melds.Add(meld);
  }
  Tile winning_tile = kNoTile;
  if (request.question == Question::kScore) {
    winning_tile = ReadNewestTile(fields, "tile", written);
    const bool whole = std::ssize(written.tiles) == 14 - 3 * hand.melds.size();
    if (written.newest != kNoTile || (whole && winning_tile == kNoTile)) {
      winning_tile = written.tiles.back();
      written.tiles.pop_back();
    }
  }
  hand.tiles = fields.Take("hand", ParseTileBag(TilesText(written.tiles)));
  hand.indicator = ReadTile(fields, "indicator");
  hand.void_suit = ReadVoidSuit(fields);
  ZIMO_RETURN_IF_ERROR(fields.status());
  // With no indicator nothing is wild, so no fifth copy can be counted on.
  return HandInRoom{hand.indicator == kNoTile ? room.WithoutJing() : room, hand,
                    winning_tile};
}

StatusOr<Hint> HintFor(const Room& room, const Request& request) {
  if (!request.fields.contains("seats")) {
    ZIMO_ASSIGN_OR_RETURN(const HandInRoom asked, ReadHand(room, request));
    return HintHand(asked.room, asked.hand);
  }
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        PositionFromRequest(room, request));
  return HintView(position.view());
}

// What a payment depends on besides the win.
struct PaymentTerms {
  bool with_dealer = false;
  int streak = 1;
  int hits = 0;
};

// The score, and the working of what one seat would pay for it.
Json PricedScoreToJson(const Rules& rules, const Win& win, const Score& score,
                       PaymentTerms terms) {
  Working working;
  if (score.wins) {
    working = ValueWorking(rules, score);
    const bool as_self_draw =
        win.way.self_draw || (win.way.rob && rules.robbed_pays_all);
    const auto share = WinPayment<Points>(
        rules, score.value, as_self_draw, terms.with_dealer, terms.streak,
        BonusOf<Points>(rules, terms.hits), &working);
    Amount<Points>(share, &working).Times("base_points", rules.base_points);
  }
  Json json = ScoreToJson(win, score);
  json["working"] = WorkingToJson(working);
  return json;
}

StatusOr<Json> ScoreSnapshot(const Room& room, const Request& request) {
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        PositionFromRequest(room, request));
  const Score score = ScorePosition(position);
  const Win win = score.wins ? position.view().PendingWin() : Win();
  if (score.wins) {
    ZIMO_RETURN_IF_ERROR(
        CheckReplacement(room.rules(), win, position.view().table().indicator)
            .In("replacement"));
  }
  const SeatView view = position.view();
  const PublicState& table = view.table();
  const bool with_dealer = view.seat() == table.dealer ||
                           (view.offered() && table.offer.seat == table.dealer);
  return request.Answer(
      PricedScoreToJson(room.rules(), win, score, {with_dealer, table.streak}));
}

std::string GroupText(const Group& group) {
  std::string text = TileText(group[0]);
  for (int i = 1; i < group.size(); ++i) text += " " + TileText(group[i]);
  return text;
}

}  // namespace

StatusOr<Json> AnswerScore(const Json& request) {
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
  ZIMO_ASSIGN_OR_RETURN(const Request read,
                        ReadRequest(request, Question::kScore, &room.rules()));
  if (read.fields.contains("seats")) return ScoreSnapshot(room, read);
  ZIMO_ASSIGN_OR_RETURN(const HandInRoom asked, ReadHand(room, read));
  const LoneHand& hand = asked.hand;
  JsonFields fields(read.fields);
  const Win win = {hand.tiles, hand.melds, asked.room.WildKinds(hand.indicator),
                   asked.winning_tile, ReadWay(fields)};
  const Rules& rules = asked.room.rules();
  const PaymentTerms terms = {fields.Flag("with_dealer"),
                              fields.Int("streak", 1, kMaxStreak, 1),
                              fields.Int("hits", 0, rules.bonus_tiles, 0)};
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_ASSIGN_OR_RETURN(const Score score,
                        ScoreHand(asked.room, hand, win.tile, win.way));
  return read.Answer(PricedScoreToJson(rules, win, score, terms));
}

StatusOr<Json> AnswerHint(const Json& request) {
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
  ZIMO_ASSIGN_OR_RETURN(const Request read,
                        ReadRequest(request, Question::kHint, &room.rules()));
  ZIMO_ASSIGN_OR_RETURN(const Hint hint, HintFor(room, read));
  return read.Answer(HintToJson(hint));
}

Json ScoreToJson(const Win& win, const Score& score) {
  Json items = Json::array();
  for (int item = 0; item < kMaxPatterns; ++item) {
    if (score.items[item] == 0) continue;
    items.push_back({{"name", score.Name(item)},
                     {"label", score.Label(item)},
                     {"value", score.items[item]}});
  }
  Groups sorted = score.groups;
  std::ranges::stable_sort(sorted, {}, &Group::tile);
  Json groups = Json::array();
  for (const Group& group : sorted) groups.push_back(GroupText(group));
  return {{"wins", score.wins},
          {"value", score.value},
          {"items", items},
          {"groups", groups},
          {"wilds_as", Join(WildMeanings(win, score), " ", TileText)}};
}

Json HintToJson(const Hint& hint) {
  Json shapes = Json::object();
  if (hint.sets_shanten) shapes["sets"] = *hint.sets_shanten;
  if (hint.seven_pairs_shanten) {
    shapes["seven_pairs"] = *hint.seven_pairs_shanten;
  }
  if (hint.thirteen_orphans_shanten) {
    shapes["thirteen_orphans"] = *hint.thirteen_orphans_shanten;
  }
  Json waits = Json::array();
  for (const Hint::Wait& wait : hint.waits) {
    waits.push_back({{"tile", TileText(wait.tile)},
                     {"unseen", wait.unseen},
                     {"value", wait.value},
                     {"discard_value", wait.discard_value}});
  }
  Json discards = Json::array();
  for (const Hint::Option& option : hint.discards) {
    discards.push_back({{"tile", TileText(option.tile)},
                        {"shanten", option.shanten},
                        {"accepts", KindsText(option.accepts)},
                        {"unseen", option.unseen}});
  }
  return {{"shanten", hint.shanten},
          {"shanten_by_shape", shapes},
          {"accepts", KindsText(hint.accepts)},
          {"unseen", hint.unseen},
          {"waits", waits},
          {"discards", discards}};
}

}  // namespace zimo
