#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/bits.h"
#include "sdk/c_api/structs.h"

namespace zimo {
namespace {

// Indexed by MeldKind.
constexpr std::array<std::int32_t, 6> kMeldCodes = {
    0,         ZIMO_CHOW,           ZIMO_PUNG,
    ZIMO_KONG, ZIMO_CONCEALED_KONG, ZIMO_CONCEALED_KONG};

static_assert(std::ranges::equal(kActionBlocks,
                                 std::array{ZIMO_DISCARD, ZIMO_KONG, ZIMO_PUNG,
                                            ZIMO_CHOW, ZIMO_WIN, ZIMO_PASS,
                                            ZIMO_VOID, ZIMO_GIVE, ZIMO_READY,
                                            ZIMO_CHOW},
                                 {}, &ActionBlock::c_code));
static_assert(ZIMO_NO_TILE == TileCodes::kNone);
static_assert(int{ZIMO_FROM_HAND} == Discard::kFromHand &&
              int{ZIMO_FROM_DRAW} == Discard::kFromDraw);

// Reads a struct's fields, and keeps the first error. A read that fails gives a
// harmless value.
class Reader {
 public:
  explicit Reader(const TileCodes& codes) : codes_(codes) {}

  const Status& status() const { return status_; }

  int Int(std::string_view field, int value, int low, int high) {
    if (value >= low && value <= high) return value;
    Fail(field, ": must be from ", low, " to ", high, ", not ", value);
    return low;
  }

  template <typename T, std::size_t kCapacity>
  std::span<const T> List(std::string_view count_field,
                          const T (&items)[kCapacity], int count) {
    return std::span(items).first(Int(count_field, count, 0, kCapacity));
  }

  Tile ReadTile(std::string_view field, std::int32_t code) {
    const Tile tile = codes_.Find(code);
    if (tile != kNoTile) return tile;
    Fail(field, ": no tile has the number ", code);
    return 0;
  }

  // Hosts whose tiles start at 1 write 0 for none.
  Tile OptionalTile(std::string_view field, std::int32_t code) {
    if (code == ZIMO_NO_TILE || code == 0) return codes_.Find(code);
    return ReadTile(field, code);
  }

  KindSet Kinds(std::string_view field, std::span<const std::int32_t> codes) {
    KindSet kinds = 0;
    for (const std::int32_t code : codes) kinds |= Kind(ReadTile(field, code));
    return kinds;
  }

  Action ReadAction(zimo_action action) {
    const auto block =
        std::ranges::find(kActionBlocks, action.kind, &ActionBlock::c_code);
    if (action.kind == ZIMO_CONCEALED_KONG) {
      Fail("legal: as an action, every kong is ZIMO_KONG");
    }
    if (block == kActionBlocks.end()) {
      Fail("legal: no action has the kind ", action.kind);
      return {};
    }
    Tile tile = block->tiles == 0 ? kNoTile : ReadTile("legal", action.tile);
    if (action.kind == ZIMO_VOID && !IsHonour(tile)) tile -= RankOf(tile);
    if (const auto found = Action::Find(block->kind, tile)) return *found;
    if (action.kind == ZIMO_CHOW) {
      Fail("legal: no run starts at ", TileText(tile));
    }
    Fail("legal: ", TileText(tile), " is not a suit tile");
    return {};
  }

  // One for each type of a seat's notes.
  void ReadNote(std::string_view /*field*/, std::int32_t from, int& to) {
    to = from;
  }
  void ReadNote(std::string_view field, std::int32_t from, Declared& to) {
    to = static_cast<Declared>(
        Int(field, from, ZIMO_NOT_DECLARED, ZIMO_DECLARED_IN_PLAY));
  }
  void ReadNote(std::string_view field, const zimo_tiles& from, KindsNote& to) {
    to.kinds = Kinds(field, List(field, from.tiles, from.count));
  }
  void ReadNote(std::string_view field, const zimo_tiles& from,
                ChowedTiles& to) {
    for (int i = 0; i < Int(field, from.count, 0, kSetsInHand); ++i) {
      to.push_back(ReadTile(field, from.tiles[i]));
    }
  }

 private:
  template <typename... Parts>
  void Fail(const Parts&... parts) {
    if (status_.ok()) status_ = BadInput(parts...);
  }

  const TileCodes& codes_;
  Status status_;
};

Snapshot::Side ReadSide(const zimo_seat& from, int seat, int players,
                        Reader& reader) {
  Snapshot::Side side;
  for (const zimo_meld& meld :
       reader.List("meld_count", from.melds, from.meld_count)) {
    const int kind =
        reader.Int("melds.kind", meld.kind, ZIMO_CHOW, ZIMO_CONCEALED_KONG);
    const int feeder = reader.Int("melds.fed_by", meld.fed_by, -1, players - 1);
    if (kind == ZIMO_CONCEALED_KONG && meld.tile == ZIMO_NO_TILE) {
      side.melds.push_back({MeldKind::kHiddenKong});
      continue;
    }
    const bool fed = feeder >= 0 && kind != ZIMO_CONCEALED_KONG;
    side.melds.push_back(
        {static_cast<MeldKind>(std::ranges::find(kMeldCodes, kind) -
                               kMeldCodes.begin()),
         reader.ReadTile("melds.tile", meld.tile),
         static_cast<std::uint8_t>(fed ? (feeder - seat + players) % players
                                       : 0)});
  }
  for (const std::int32_t code :
       reader.List("discard_count", from.discards, from.discard_count)) {
    const int source = reader.Int("discard_sources",
                                  from.discard_sources[side.discards.size()],
                                  ZIMO_UNKNOWN, ZIMO_FROM_DRAW);
    side.discards.push_back({reader.ReadTile("discards", code),
                             static_cast<Discard::Source>(source)});
  }
  return side;
}

void ReadSeatState(const zimo_seat_state& from, Reader& reader,
                   Snapshot::Side& side) {
  side.void_suit = VoidSuit(
      reader.Int("void_suit", from.void_suit, ZIMO_NO_SUIT, ZIMO_TIAO) - 1);
  side.state = static_cast<SeatState>(
      reader.Int("state", from.state, ZIMO_PLAYING, ZIMO_BROKE));
  for (const std::int32_t code :
       reader.List("won_count", from.won_on, from.won_count)) {
    const Tile tile = reader.ReadTile("won_on", code);
    reader.Int("copies of a kind in won_on", side.won_on.Count(tile) + 1, 1,
               kCopies);
    side.won_on.Add(tile);
  }
}

void ReadOpening(const zimo_snapshot& from, Reader& reader, Snapshot& to) {
  if (from.opening != 0) {
    to.opening =
        reader.Int("opening", from.opening, ZIMO_VOID, ZIMO_GIVE) == ZIMO_GIVE
            ? Phase::kExchange
            : Phase::kVoid;
  }
  to.exchange_to = from.exchange_to;
  for (const std::int32_t code :
       reader.List("given_count", from.given, from.given_count)) {
    to.given.push_back(reader.ReadTile("given", code));
  }
  for (const std::int32_t code :
       reader.List("received_count", from.received, from.received_count)) {
    to.received.push_back(reader.ReadTile("received", code));
  }
}

SeatNotes NotesFromC(const zimo_seat_notes& from, Reader& reader) {
  SeatNotes to;
#define ZIMO_READ_NOTE(Type, name) reader.ReadNote(#name, from.name, to.name);
  ZIMO_SEAT_NOTES(ZIMO_READ_NOTE)
#undef ZIMO_READ_NOTE
  return to;
}

std::int32_t NoteToC(int number, const TileCodes& /*codes*/) { return number; }
std::int32_t NoteToC(Declared declared, const TileCodes& /*codes*/) {
  return static_cast<std::int32_t>(declared);
}
template <typename Tiles>
zimo_tiles NoteToC(const Tiles& tiles, const TileCodes& codes) {
  zimo_tiles to = {};
  for (const Tile tile : tiles) to.tiles[to.count++] = codes.CodeOf(tile);
  return to;
}
zimo_tiles NoteToC(KindsNote note, const TileCodes& codes) {
  return NoteToC(SetBits(note.kinds), codes);
}

zimo_seat_notes NotesToC(const SeatNotes& from, const TileCodes& codes) {
  zimo_seat_notes to = {};
#define ZIMO_WRITE_NOTE(Type, name) to.name = NoteToC(from.name, codes);
  ZIMO_SEAT_NOTES(ZIMO_WRITE_NOTE)
#undef ZIMO_WRITE_NOTE
  return to;
}

zimo_seat_state SeatStateToC(const Snapshot::Side& side,
                             const TileCodes& codes) {
  zimo_seat_state to = {};
  to.void_suit = side.void_suit.suit() + 1;
  to.state = static_cast<std::int32_t>(side.state);
  for (int copy = 1; copy <= kCopies; ++copy) {
    for (const Tile tile : SetBits(side.won_on.AtLeast(copy))) {
      to.won_on[to.won_count++] = codes.CodeOf(tile);
    }
  }
  return to;
}

zimo_seat SideToC(const Snapshot::Side& side, int seat, int players,
                  const TileCodes& codes) {
  zimo_seat to = {};
  for (const Meld& meld : side.melds) {
    to.melds[to.meld_count++] = {
        kMeldCodes[static_cast<int>(meld.kind)],
        codes.CodeOf(meld.kind == MeldKind::kHiddenKong ? kNoTile : meld.tile),
        meld.fed_by == 0 ? -1 : (seat + meld.fed_by) % players};
  }
  for (const Discard discard : side.discards) {
    to.discard_sources[to.discard_count] = discard.source();
    to.discards[to.discard_count++] = codes.CodeOf(discard.tile());
  }
  return to;
}

}  // namespace

std::optional<zimo_snapshot> Widened(const zimo_snapshot* snapshot) {
  constexpr std::size_t kAlign = alignof(zimo_snapshot);
  for (const std::size_t end : kEarlierSnapshotEnds) {
    if (snapshot->size != (end + kAlign - 1) / kAlign * kAlign) continue;
    zimo_snapshot whole = {};
    std::memcpy(&whole, snapshot, end);
    whole.size = sizeof(whole);
    return whole;
  }
  return std::nullopt;
}

StatusOr<Snapshot> SnapshotFromC(const zimo_snapshot& from, const Rules& rules,
                                 const TileCodes& codes) {
  const int players = rules.players;
  Reader reader(codes);
  Snapshot to;
  for (int seat = 0; seat < players; ++seat) {
    to.seats.push_back(ReadSide(from.seats[seat], seat, players, reader));
    ReadSeatState(from.seat_states[seat], reader, to.seats[seat]);
    to.seats[seat].notes = NotesFromC(from.seat_notes[seat], reader);
    if (!reader.status().ok()) {
      return reader.status().In(Cat("seats[", seat, "]"));
    }
  }
  for (int seat = players; seat < kMaxPlayers; ++seat) {
    if (from.seats[seat].meld_count != 0 ||
        from.seats[seat].discard_count != 0) {
      return BadInput("seats[", seat, "]: must be empty, as these rules have ",
                      players, " players");
    }
  }
  to.seat = from.seat;
  to.dealer = from.dealer;
  to.streak = from.streak == 0 ? 1 : from.streak;
  to.tiles_left = from.tiles_left;
  for (const std::int32_t code :
       reader.List("hand_count", from.hand, from.hand_count)) {
    to.hand.push_back(reader.ReadTile("hand", code));
  }
  to.after_call =
      from.drawn == ZIMO_AFTER_CALL && codes.Find(from.drawn) == kNoTile;
  if (!to.after_call) to.drawn = reader.OptionalTile("drawn", from.drawn);
  to.indicator = reader.OptionalTile("indicator", from.indicator);
  to.offer.tile = reader.OptionalTile("offer_tile", from.offer_tile);
  if (to.offer.tile != kNoTile) {
    to.offer.seat = reader.Int("offer_seat", from.offer_seat, 0, players - 1);
    to.offer.robbing = from.offer_robbing != 0;
    to.offer.after_kong = from.offer_after_kong != 0;
  }
  if (from.legal_count != 0) {
    ActionSet& legal = to.legal.emplace();
    for (const zimo_action action :
         reader.List("legal_count", from.legal, from.legal_count)) {
      legal.Add(reader.ReadAction(action));
    }
  }
  to.replacement = from.replacement != 0;
  to.indicator_taken = from.indicator_taken != 0;
  to.dealer_followed = from.dealer_followed != 0;
  to.lower_indicator =
      reader.OptionalTile("lower_indicator", from.lower_indicator);
  to.jing_roll = from.jing_roll;
  to.no_pung = reader.Kinds(
      "no_pung",
      reader.List("no_pung_count", from.no_pung, from.no_pung_count));
  to.no_kong = reader.Kinds(
      "no_kong",
      reader.List("no_kong_count", from.no_kong, from.no_kong_count));
  if (from.barred != 0) {
    to.passed_win = reader.Int("passed_win", from.passed_win, 0, INT32_MAX);
  }
  ReadOpening(from, reader, to);
  to.asks_ready = from.asks_ready != 0;
  to.self_draw_only = from.self_draw_only != 0;
  to.round_wind = reader.Int("round_wind", from.round_wind, 0, 3);
  if (rules.ready_face_down && to.seat >= 0 && to.seat < players &&
      to.seats[to.seat].notes.declared > Declared::kAtDeal) {
    to.face_down = reader.ReadTile("face_down", from.face_down);
  }
  ZIMO_RETURN_IF_ERROR(reader.status());
  return to;
}

zimo_snapshot ToC(const Snapshot& snapshot, const TileCodes& codes) {
  zimo_snapshot to = {};
  to.size = sizeof(to);
  to.level = kHighestLevel;
  to.seat = snapshot.seat;
  to.dealer = snapshot.dealer;
  to.streak = snapshot.streak;
  to.tiles_left = snapshot.tiles_left;
  for (const Tile tile : snapshot.hand) {
    to.hand[to.hand_count++] = codes.CodeOf(tile);
  }
  to.drawn =
      snapshot.after_call ? ZIMO_AFTER_CALL : codes.CodeOf(snapshot.drawn);
  to.indicator = codes.CodeOf(snapshot.indicator);
  to.offer_tile = codes.CodeOf(snapshot.offer.tile);
  to.offer_seat = snapshot.offer.seat;
  to.offer_robbing = snapshot.offer.robbing;
  const int players = snapshot.seats.size();
  for (int seat = 0; seat < players; ++seat) {
    to.seats[seat] = SideToC(snapshot.seats[seat], seat, players, codes);
    to.seat_states[seat] = SeatStateToC(snapshot.seats[seat], codes);
    to.seat_notes[seat] = NotesToC(snapshot.seats[seat].notes, codes);
  }
  for (const Action action : snapshot.legal.value_or(ActionSet())) {
    to.legal[to.legal_count++] = ToC(action, codes);
  }
  to.replacement = snapshot.replacement;
  to.indicator_taken = snapshot.indicator_taken;
  to.dealer_followed = snapshot.dealer_followed;
  to.lower_indicator = codes.CodeOf(snapshot.lower_indicator);
  to.jing_roll = snapshot.jing_roll;
  if (snapshot.opening) {
    to.opening = snapshot.opening == Phase::kExchange ? ZIMO_GIVE : ZIMO_VOID;
  }
  to.exchange_to = snapshot.exchange_to;
  for (const Tile tile : snapshot.given) {
    to.given[to.given_count++] = codes.CodeOf(tile);
  }
  for (const Tile tile : snapshot.received) {
    to.received[to.received_count++] = codes.CodeOf(tile);
  }
  to.barred = snapshot.passed_win != kNoPassedWin;
  to.passed_win = std::max(snapshot.passed_win, 0);
  to.offer_after_kong = snapshot.offer.after_kong;
  to.asks_ready = snapshot.asks_ready;
  to.face_down = codes.CodeOf(snapshot.face_down);
  to.self_draw_only = snapshot.self_draw_only;
  to.round_wind = snapshot.round_wind;
  for (const Tile tile : SetBits(snapshot.no_pung)) {
    to.no_pung[to.no_pung_count++] = codes.CodeOf(tile);
  }
  for (const Tile tile : SetBits(snapshot.no_kong)) {
    to.no_kong[to.no_kong_count++] = codes.CodeOf(tile);
  }
  return to;
}

zimo_action ToC(Action action, const TileCodes& codes) {
  return {BlockOf(action.kind()).c_code, codes.CodeOf(action.tile())};
}

}  // namespace zimo
