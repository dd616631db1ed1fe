// The files that the page has opened. Each is kept as it came, packed or not,
// and is read by the reader that `audit` uses.

#ifndef ZIMO_WEB_UPLOADS_H_
#define ZIMO_WEB_UPLOADS_H_

#include <chrono>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "base/status.h"
#include "logs/log_reader.h"
#include "web/ratings.h"

namespace zimo {

inline constexpr std::size_t kMostUploadBytes = std::size_t{256} << 20;

// Thread-safe.
class Uploads {
 public:
  // Past either limit, the files that have gone unused the longest are dropped.
  static constexpr std::size_t kMostFilesKept = 32;
  static constexpr std::size_t kMostBytesKept = 2 * kMostUploadBytes;

  explicit Uploads(LogOptions options);

  // Keeps the file under `id`, and says what it holds: `Upload` in page/api.js.
  // A file with no sound hand is refused, with the cause.
  StatusOr<Json> Add(const std::string& id, std::string_view bytes);

  // Hands are numbered from 1, the bad ones included.
  StatusOr<LoggedHand> Hand(const std::string& id, int number);

  // Rates the file's players for about that much longer, and gives all so far.
  StatusOr<Json> Rate(const std::string& id, const JudgeMaker& make_judge,
                      std::chrono::milliseconds time);

 private:
  struct RatingsSoFar {
    std::mutex mutex;
    std::optional<Ratings> ratings;
  };
  struct File {
    std::string id;
    std::shared_ptr<const std::string> bytes;
    int hands = 0;
    std::shared_ptr<RatingsSoFar> so_far = std::make_shared<RatingsSoFar>();
  };

  void Keep(File file);
  StatusOr<File> Find(const std::string& id);

  const LogOptions options_;
  std::mutex mutex_;
  std::list<File> files_;  // Last used first.
};

// Where a bad hand is in its file, and what is wrong with it.
Json FaultToJson(const LoggedHand& hand);

}  // namespace zimo

#endif  // ZIMO_WEB_UPLOADS_H_
