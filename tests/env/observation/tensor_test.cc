#include "env/observation/tensor.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "env/observation/observation.h"
#include "env/query/position.h"
#include "env/query/snapshot.h"
#include "env/table/deal.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

using Bytes = std::vector<std::uint8_t>;
using SeatBytes = TensorRow::SeatBytes;

// Stale bytes show unless the encoder writes every one.
Bytes RowOf(const SeatView& view, std::uint8_t stale = 0xAA) {
  Bytes row(ObservationBytes(Observation::kTensor), stale);
  EncodeObservation(Observation::kTensor, view, row.data());
  return row;
}

// Seat 2 has punged E. Seat 3 has discarded W, 9s and W, and has drawn 7p.
Table WithWildTiles() {
  const Room& room = RoomOf("xian");
  Table table(
      room, BuildDeal(room, {.hands = {"E", "", "E E N", "123456789m 11p 45s"},
                             .draws = "9p W S S S 9s 8p 8p 8p W 2s 2s 2s 7p",
                             .indicator = "C"}));
  Play(table,
       "0: discard E, 2: pung E, 2: discard N, "
       "3: discard W, 0: discard S, 1: discard S, 2: discard S, "
       "3: discard 9s, 0: discard 8p, 1: discard 8p, 2: discard 8p, "
       "3: discard W, 0: discard 2s, 1: discard 2s, 2: discard 2s");
  return table;
}

TEST(RegistryTest, ANameMayEndInAVersion) {
  EXPECT_EQ(Must(ParseObservation("Tensor@1")), Observation::kTensor);
  EXPECT_TRUE(Refused(ParseObservation("tensor@9"), "needs a newer Zimo"));
  EXPECT_TRUE(Refused(ParseObservation("tensor@0"), "no tensor version 0"));
  EXPECT_TRUE(Refused(ParseObservation("tensor@"), "a version must follow"));
}

TEST(RegistryTest, EachEncoderIsAnObservation) {
  static_assert(ObservationBytes(Observation::kTensor) == 48 * 34);
  EXPECT_EQ(Must(ParseObservation("Planes")), Observation::kPlanes);
  EXPECT_EQ(Must(ParseObservation("features")), Observation::kFeatures);
  EXPECT_EQ(Must(ParseObservation("tensor")), Observation::kTensor);
  EXPECT_EQ(EncoderOf(Must(ParseObservation("none"))), nullptr);
  EXPECT_TRUE(Refused(ParseObservation("x"), "none, planes, features, tensor"));
  for (const Encoder& encoder : Encoders()) {
    EXPECT_EQ(EncoderOf(ObservationOf(encoder)), &encoder);
    EXPECT_EQ(ObservationBytes(ObservationOf(encoder)), encoder.bytes);
    int end = 0;
    for (const LayoutField& field : encoder.layout) {
      EXPECT_EQ(field.offset, end) << field.name;
      end += field.bytes;
    }
    EXPECT_EQ(end, encoder.bytes) << encoder.name;
  }
}

TEST(TensorTest, HoldsThePositionFromTheObserversSide) {
  TensorRow row;
  EncodeTensor(WithWildTiles().view(), row);
  EXPECT_EQ(row.seat, (SeatBytes{0, 0, 0, 1}));
  EXPECT_EQ(row.dealer, (SeatBytes{0, 1, 0, 0}));
  EXPECT_EQ(row.hand[1][TileOf("1p")], 1);
  EXPECT_EQ(row.hand[2][TileOf("1p")], 0);
  EXPECT_EQ(row.drawn[TileOf("7p")], 1);
  EXPECT_EQ(row.wild[TileOf("C")], 2);
  EXPECT_EQ(row.wild[TileOf("F")], 1);
  EXPECT_EQ(row.unseen[TileOf("E")], 1);
  EXPECT_EQ(row.melds[3][TileOf("E")], 3);
  EXPECT_EQ(row.meld_count, (SeatBytes{0, 0, 0, 1}));
  EXPECT_EQ(row.discards[0][TileOf("W")], 2);
  EXPECT_EQ(row.first_discarded[0][TileOf("W")], 1);
  EXPECT_EQ(row.first_discarded[0][TileOf("9s")], 2);
  EXPECT_EQ(row.recency[0][TileOf("W")], 16);
  EXPECT_EQ(row.recency[0][TileOf("9s")], 15);
  EXPECT_EQ(row.tiles_left[33], 70);
  EXPECT_EQ(row.suits[1][TileOf("9p")] + row.terminals[TileOf("9p")], 2);
  EXPECT_EQ(row.rank[TileOf("4s")], 4);
  EXPECT_EQ(row.honours[TileOf("P")], 1);
  EXPECT_EQ(row.jing, 1);
}

TEST(TensorTest, ReadsNoOptionalDetail) {
  const Table table = WithWildTiles();
  Snapshot snapshot = TakeSnapshot(table.view());
  snapshot.jing_roll = 0;
  snapshot.seats[2].melds[0].fed_by = 0;
  snapshot.seats[2].discards[0] = {TileOf("N"), Discard::kUnknown};
  EXPECT_EQ(RowOf(table.view()),
            RowOf(Must(Position::From(table.room(), snapshot)).view()));
}

TEST(TensorTest, TellsAPresetsRoomsApart) {
  for (const char* preset :
       {"ningdu", "xian", "hefei", "sichuan", "hongzhong", "shaanxi"}) {
    std::set<Bytes> rows;
    const std::vector<const Room*> rooms = RoomsOfPreset(preset);
    for (const Room* room : rooms) {
      rows.insert(RowOf({*room, PublicState(), 0, PrivateState()}));
    }
    EXPECT_EQ(rows.size(), rooms.size()) << preset;
  }
}

TEST(TensorTest, HoldsTheMaskAndStaysSmallInEveryRoom) {
  const Encoder& encoder = *EncoderOf(Observation::kTensor);
  const std::vector<float>& scales = encoder.inputs[0].scales;
  for (const float scale : scales) {
    EXPECT_EQ(std::exp2(std::round(std::log2(scale))), scale);
  }
  Random random(1);
  for (const Room* room : EveryRoom()) {
    Table table(*room, ShuffleDeal(*room, random));
    while (!table.done()) {
      const Bytes row = RowOf(table.view());
      ASSERT_EQ(row, RowOf(table.view(), 0x55));
      for (int id = 0; id < room->actions(); ++id) {
        ASSERT_EQ(row[encoder.legal_bytes.at(id)],
                  table.legal().Has(Action(id)));
      }
      float largest = 0;
      for (int at = 0; at < encoder.bytes; ++at) {
        largest = std::max(largest, row[at] * scales[at / kKinds]);
      }
      ASSERT_LE(largest, 4);
      table.Apply(ChooseAction(table.view(), Style::kPatient, random));
    }
  }
}

}  // namespace
}  // namespace zimo
