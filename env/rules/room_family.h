// A set of rooms: some base rules, with chosen options free to take any value.
// A bot is trained on one family, and plays only in its rooms.

#ifndef ZIMO_ENV_RULES_ROOM_FAMILY_H_
#define ZIMO_ENV_RULES_ROOM_FAMILY_H_

#include <string>
#include <utility>
#include <vector>

#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

class RoomFamily {
 public:
  // One set of rules alone.
  explicit RoomFamily(Rules base = {}) : base_(std::move(base)) {}
  // `options` are among those of the base's preset.
  static StatusOr<RoomFamily> Varying(Rules base,
                                      std::vector<std::string> options);
  // Every option of the base's preset.
  static StatusOr<RoomFamily> AllRooms(const Rules& base);

  // Any room that uses only these, as MechanismsOf gives them. The base is just
  // one room in which its bot was measured.
  static RoomFamily General(Rules base, std::vector<std::string> mechanisms);

  bool is_general() const { return !mechanisms_.empty(); }
  const std::vector<std::string>& mechanisms() const { return mechanisms_; }
  const Rules& base() const { return base_; }
  const std::vector<std::string>& options() const { return options_; }

  // The rooms that differ in play, the base first.
  std::vector<Rules> Rooms() const;

  // Fails, naming the fields that differ, unless `rules` play like a member.
  Status Covers(const Rules& rules) const;

  std::string Name() const;
  bool operator==(const RoomFamily&) const = default;

 private:
  Rules base_;
  std::vector<std::string> options_;
  std::vector<std::string> mechanisms_;  // Sorted.
};

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_ROOM_FAMILY_H_
