// Each script hands the typed words to `tsuzuki __complete`, and shows its answer: a line that says `words`, `files`
// or `folders`, and then a line for each word. No script evaluates those lines, since a title is a transcript's text.

export const SHELLS = ['bash', 'zsh', 'fish'] as const;
export type Shell = (typeof SHELLS)[number];

// macOS has bash 3.2, which lacks `mapfile` and `compopt`. There, files are offered wherever no word is.
const BASH = `# Tab completion for tsuzuki. In ~/.bashrc: eval "$(tsuzuki completion bash)"
_tsuzuki() {
  local kind= word
  COMPREPLY=()
  {
    IFS= read -r kind
    while IFS= read -r word; do COMPREPLY+=("$word"); done
  } <<<"$(tsuzuki __complete bash "\${COMP_WORDS[@]:0:COMP_CWORD+1}" 2>/dev/null)"
  [[ $kind == files ]] || compopt +o default 2>/dev/null
  [[ $kind != folders ]] || compopt -o dirnames 2>/dev/null
  return 0
}
complete -o default -F _tsuzuki tsuzuki
`;

const ZSH = `#compdef tsuzuki
# Tab completion for tsuzuki. In ~/.zshrc: eval "$(tsuzuki completion zsh)"
_tsuzuki() {
  local -a answer offers
  answer=("\${(@f)$(tsuzuki __complete zsh "\${(@)words[1,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  offers=("\${(@)answer[2,-1]}")
  compset -P 1 '--*='
  case $answer[1] in
    words) _describe -V tsuzuki offers ;;
    files) _files ;;
    folders) _files -/ ;;
  esac
}
if [[ $funcstack[1] == _tsuzuki ]]; then
  # Loaded from $fpath, as the body of the function that is completing now.
  _tsuzuki
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }
  compdef _tsuzuki tsuzuki
fi
`;

const FISH = `# Tab completion for tsuzuki. In ~/.config/fish/config.fish: tsuzuki completion fish | source
function __tsuzuki_complete
    set -l current (commandline -ct)
    set -l answer (tsuzuki __complete fish (commandline -opc) "$current" 2>/dev/null)
    switch "$answer[1]"
        case words
            string join \\n -- $answer[2..-1]
        case files
            # Fish offers files to a command that it does not know.
            complete -C "__tsuzuki_files $current"
        case folders
            __fish_complete_directories "$current" ''
    end
end
complete -c tsuzuki -e
complete -c tsuzuki -f -k -a '(__tsuzuki_complete)'
`;

export const SCRIPTS: Record<Shell, string> = { bash: BASH, zsh: ZSH, fish: FISH };
