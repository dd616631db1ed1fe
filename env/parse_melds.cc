// Reads melds, actions and hands with melds in them, for notation.h.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <optional>

#include "base/text.h"
#include "env/notation.h"
#include "env/spelling.h"

namespace zimo {
namespace {

// Our word for each thing, then those of players and other programs. A phrase
// comes before any that it starts with, and the commonest comes first.
constexpr auto kWords = std::to_array<std::string_view>({
    "discard,play,dahai,打,出",
    "concealed_kong,concealed kong,concealed-kong,ankan,angang,暗杠,暗槓",
    "chow,chi,chii,吃",
    "pung,pong,pon,peng,碰",
    ("kong,kan,gang,minkan,daiminkan,kakan,bugang,"
     "杠,槓,明杠,明槓,直杠,点杠,补杠,補槓,加杠,加槓"),
    "win,hu,hora,ron,tsumo,胡牌,和牌,胡,和,自摸",
    "pass,过,過",
    "void,定缺,缺",
    "give,换,換",
    "ready,ting,报听,報聽,听,聽",
});

struct Phrase {
  std::string_view word;  // Ours, or empty if the text opens with no word.
  bool our_spelling = false;
  std::string_view rest;
};

bool IsLetter(char32_t c) { return c == U'_' || (c >= U'a' && c <= U'z'); }

// What follows `word`, if the text opens with the whole of it.
std::optional<std::string_view> After(std::string_view word,
                                      std::string_view text) {
  char32_t last = 0;
  while (!word.empty()) {
    last = TakePlain(word);
    if (TakePlain(text) != last) return std::nullopt;
  }
  std::string_view past_next = text;
  const char32_t next = TakePlain(past_next);
  if (IsLetter(last) && IsLetter(next)) return std::nullopt;
  return Trim(next == U':' || next == U' ' ? past_next : text);
}

Phrase SplitWord(std::string_view text) {
  text = Trim(text);
  for (std::string_view spellings : kWords) {
    const std::string_view ours = spellings.substr(0, spellings.find(','));
    while (!spellings.empty()) {
      const std::string_view word = spellings.substr(0, spellings.find(','));
      if (const auto rest = After(word, text)) {
        return {ours, word == ours, *rest};
      }
      spellings.remove_prefix(std::min(word.size() + 1, spellings.size()));
    }
  }
  return {.word = {}, .rest = text};
}

std::optional<MeldKind> MeldKindOf(std::string_view word) {
  if (word == "chow") return MeldKind::kChow;
  if (word == "pung") return MeldKind::kPung;
  if (word == "kong") return MeldKind::kKong;
  if (word == "concealed_kong") return MeldKind::kConcealedKong;
  return std::nullopt;
}

// The meld of that kind that has exactly these tiles.
std::optional<Meld> MeldOf(MeldKind kind, std::vector<Tile> tiles) {
  if (tiles.empty()) return std::nullopt;
  std::ranges::sort(tiles);
  Meld meld = {.kind = kind, .tile = tiles[0]};
  if (kind == MeldKind::kChow) {
    KindSet kinds = 0;
    for (const Tile tile : tiles) kinds |= Kind(tile);
    const KindSet names = RunsIn(kinds) | HonourRunsThrough(tiles[0], kinds);
    if (names == 0) return std::nullopt;
    meld.tile = std::countr_zero(names);
  }
  if (TilesText(meld.Tiles()) != TilesText(tiles)) return std::nullopt;
  return meld;
}

StatusOr<Meld> ParseNamedMeld(MeldKind kind, const Phrase& phrase,
                              std::string_view typed) {
  ZIMO_ASSIGN_OR_RETURN(const std::vector<Tile> tiles,
                        ParseTiles(phrase.rest).In(phrase.word));
  if (tiles.size() != 1) {
    if (const auto meld = MeldOf(kind, tiles)) return *meld;
    return BadInput("the tiles in ", Quoted(typed), " are not a ", phrase.word,
                    "; write one tile or the whole set, as in ", phrase.word,
                    kind == MeldKind::kChow ? " 345m" : " 5m");
  }
  if (kind == MeldKind::kChow && !phrase.our_spelling) {
    // Players name the claimed tile, and Botzone the middle one.
    return BadInput(Quoted(typed), " could be any run with that tile; write ",
                    "all three, as in chow 345m");
  }
  if (kind == MeldKind::kChow && !Contains(kRunStarts, tiles[0])) {
    return BadInput("no run starts at ", TileText(tiles[0]),
                    "; name a chow by its lowest tile");
  }
  return Meld{.kind = kind, .tile = tiles[0]};
}

StatusOr<Meld> ParseBareMeld(std::string_view text) {
  const StatusOr<std::vector<Tile>> tiles = ParseTiles(text);
  if (tiles.ok()) {
    for (const MeldKind kind : {MeldKind::kChow, MeldKind::kPung}) {
      if (const auto meld = MeldOf(kind, *tiles)) return *meld;
    }
    if (const auto kong = MeldOf(MeldKind::kKong, *tiles)) {
      const std::string tile = TileText(kong->tile);
      return BadInput(Quoted(text), " could be open or concealed; write kong ",
                      tile, " or concealed_kong ", tile);
    }
  }
  return BadInput(Quoted(text), " is not a meld; write chow, pung, kong or ",
                  "concealed_kong, then a tile");
}

// Removes and returns the text up to the first of `stops`, which stays.
std::string_view TakeUntil(std::string_view& text, std::u32string_view stops) {
  const std::string_view whole = text;
  for (std::string_view next = text;
       !next.empty() && !IsOneOf(stops, TakePlain(next));) {
    text = next;
  }
  return whole.substr(0, whole.size() - text.size());
}

}  // namespace

StatusOr<Meld> ParseMeld(std::string_view text) {
  std::string_view rest = Trim(text);
  if (IsOneOf(kOpeningBrackets, TakePlain(rest))) {
    const std::string_view inside = TakeUntil(rest, kClosingBrackets);
    if (TakePlain(rest) != 0 && rest.empty()) text = inside;
  }
  const Phrase phrase = SplitWord(text);
  const std::optional<MeldKind> kind = MeldKindOf(phrase.word);
  if (!kind) return ParseBareMeld(text);
  if (kind == MeldKind::kConcealedKong &&
      (phrase.rest.empty() || phrase.rest == "?")) {
    return Meld{MeldKind::kHiddenKong};
  }
  return ParseNamedMeld(*kind, phrase, text);
}

StatusOr<Action> ParseAction(std::string_view text) {
  const Phrase phrase = SplitWord(text);
  const auto& [word, our_spelling, rest] = phrase;
  for (const ActionBlock& block : kActionBlocks) {
    if (block.word != word || block.tiles != 0 || !rest.empty()) continue;
    if (const auto action = Action::Find(block.kind, kNoTile)) return *action;
  }
  if (word == "void") {
    ZIMO_ASSIGN_OR_RETURN(const int suit, ParseSuit(rest).In(word));
    return Action::Void(suit);
  }
  if (const std::optional<MeldKind> kind = MeldKindOf(word)) {
    ZIMO_ASSIGN_OR_RETURN(const Meld meld, ParseNamedMeld(*kind, phrase, text));
    if (kind == MeldKind::kChow) return Action::Chow(meld.tile);
    if (kind == MeldKind::kPung) return Action::Pung(meld.tile);
    return Action::Kong(meld.tile);
  }
  if (word != "discard" && word != "give") {
    return BadInput(Quoted(text),
                    " is not an action; write win, pass or ready, or ",
                    "discard, kong, pung, chow or give and then a tile, or "
                    "void and a suit");
  }
  ZIMO_ASSIGN_OR_RETURN(const Tile tile, ParseTile(rest).In(word));
  if (word == "discard") return Action::Discard(tile);
  if (IsHonour(tile)) return BadInput("give: only suit tiles are exchanged");
  return Action::Give(tile);
}

StatusOr<WrittenHand> ParseHand(std::string_view text) {
  WrittenHand hand;
  std::string concealed;
  for (std::string_view rest = text; !rest.empty();) {
    concealed += Cat(TakeUntil(rest, kOpeningBrackets), " ");
    if (TakePlain(rest) == 0) break;
    const std::string_view inside = TakeUntil(rest, kClosingBrackets);
    if (TakePlain(rest) == 0) {
      return BadInput("a bracket in ", Quoted(text), " is not closed");
    }
    ZIMO_ASSIGN_OR_RETURN(const Meld meld,
                          ParseMeld(inside).In("brackets hold a meld"));
    hand.melds.push_back(meld);
  }
  ZIMO_ASSIGN_OR_RETURN(hand.tiles, ParseTiles(Trim(concealed)));
  std::string_view after_plus = concealed;
  TakeUntil(after_plus, U"+");
  if (TakePlain(after_plus) == 0) return hand;
  const StatusOr<Tile> newest = ParseTile(after_plus);
  if (!newest.ok()) {
    return BadInput("the + in ", Quoted(text), " must come before the last ",
                    "tile, as in 123m456p789s112z+2z");
  }
  hand.newest = *newest;
  return hand;
}

}  // namespace zimo
