#include "sdk/botzone/upload.h"

#include <cstdint>

#include "sdk/botzone/carried_bot.h"

// From pack.sh.
extern "C" const char kZimoBotzoneProgram[];
extern "C" const std::uint64_t kZimoBotzoneProgramSize;

namespace zimo {

std::string BotzoneUpload(const BotFile& bot) {
  return WithCarriedBot({kZimoBotzoneProgram, kZimoBotzoneProgramSize},
                        SerializeBotFile(bot));
}

}  // namespace zimo
