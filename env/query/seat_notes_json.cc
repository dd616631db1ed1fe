#include "env/query/seat_notes_json.h"

#include "base/json.h"
#include "env/notation.h"
#include "env/query/json_fields.h"

namespace zimo {
namespace {

constexpr int kLargestNote = 1000000;

void ReadNote(JsonFields& fields, std::string_view name, int& number) {
  number = fields.Int(name, 0, kLargestNote, 0);
}
void ReadNote(JsonFields& fields, std::string_view name, KindsNote& note) {
  note.kinds = ReadKinds(fields, name);
}
void ReadNote(JsonFields& fields, std::string_view name, Declared& declared) {
  declared = static_cast<Declared>(
      ReadChoice(fields, name, kDeclaredWords).value_or(0));
}
void ReadNote(JsonFields& fields, std::string_view name, ChowedTiles& tiles) {
  for (const Tile tile : ReadTiles(fields, name)) {
    if (tiles.full()) return fields.Fail(name, "has more than four tiles");
    tiles.push_back(tile);
  }
}

// Null for a note that is not set.
Json NoteToJson(int number) { return number == 0 ? Json() : Json(number); }
Json NoteToJson(KindsNote note) {
  return note.kinds == 0 ? Json() : Json(KindsText(note.kinds));
}
Json NoteToJson(Declared declared) {
  if (declared == Declared::kNo) return {};
  return kDeclaredWords[static_cast<int>(declared)];
}
Json NoteToJson(const ChowedTiles& tiles) {
  return tiles.empty() ? Json() : Json(Join(tiles, " ", TileText));
}

}  // namespace

SeatNotes ReadSeatNotes(JsonFields& fields) {
  SeatNotes notes;
#define ZIMO_READ_NOTE(Type, name) ReadNote(fields, #name, notes.name);
  ZIMO_SEAT_NOTES(ZIMO_READ_NOTE)
#undef ZIMO_READ_NOTE
  return notes;
}

void WriteSeatNotes(const SeatNotes& notes, Json& json) {
  const auto write = [&json](const char* name, const Json& value) {
    if (!value.is_null()) json[name] = value;
  };
#define ZIMO_WRITE_NOTE(Type, name) write(#name, NoteToJson(notes.name));
  ZIMO_SEAT_NOTES(ZIMO_WRITE_NOTE)
#undef ZIMO_WRITE_NOTE
}

}  // namespace zimo
