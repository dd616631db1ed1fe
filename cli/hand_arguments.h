// What `score` and `hint` share: a file of hands, or one hand as arguments.

#ifndef ZIMO_CLI_HAND_ARGUMENTS_H_
#define ZIMO_CLI_HAND_ARGUMENTS_H_

#include <string>
#include <vector>

#include "base/json_fwd.h"
#include "base/status.h"
#include "cli/answer_file.h"
#include "cli/command.h"

namespace zimo {

class HandArguments {
 public:
  void Declare(Flags& flags, const std::string& hand_help);

  bool NamesFile() const;
  FileUse Files() const;
  Status AnswerFile(const Flags& flags, Answerer answerer) const;

  // The request that the arguments spell.
  StatusOr<Json> Request(const Flags& flags) const;
  Status AnswerOne(const Json& request, const Answerer& answerer) const;

 private:
  std::vector<std::string> words_;
  std::string rules_ = "ningdu";
  std::string indicator_;
  std::string void_suit_;
  std::string declared_;
  std::string seat_wind_;
  std::string round_wind_;
  std::string discarded_;
  std::vector<std::string> melds_;
  std::string tile_codes_;
  bool strict_ = false;
  bool json_ = false;
};

}  // namespace zimo

#endif  // ZIMO_CLI_HAND_ARGUMENTS_H_
