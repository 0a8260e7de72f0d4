# browsers PYTHON NAME... installs those of chromium and firefox-esr that are missing. They come from Debian when run as
# root. Otherwise only Chromium is installed, by the Playwright of that Python.
browsers() {
    local python=$1 missing=() name
    shift
    for name in "$@"; do
        case $name in
            chromium) command -v "${CHROMIUM:-chromium}" ;;
            firefox-esr) command -v "${FIREFOX:-firefox-esr}" ;;
        esac >/dev/null || missing+=("$name")
    done
    if [ ${#missing[@]} -gt 0 ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        apt-get update -qq && apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    fi
    command -v "${CHROMIUM:-chromium}" >/dev/null || "$python" -m playwright install chromium
}

# office installs pandoc and LibreOffice, which read back the Word files that predalign writes, when run as root on Debian.
office() {
    if ! { command -v pandoc && command -v soffice; } >/dev/null && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        apt-get update -qq && apt-get install -y -qq --no-install-recommends pandoc libreoffice-writer >/dev/null
    fi
}
