#ifndef ZIMO_SDK_BOTZONE_UPLOAD_H_
#define ZIMO_SDK_BOTZONE_UPLOAD_H_

#include <string>

#include "agents/bot/bot_file.h"

namespace zimo {

// One file that plays the bot on Botzone: a program for x86-64 Linux that needs
// no library.
std::string BotzoneUpload(const BotFile& bot);

}  // namespace zimo

#endif  // ZIMO_SDK_BOTZONE_UPLOAD_H_
