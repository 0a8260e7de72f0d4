# Comments on a pull request with the changes to its documents. Copy it to .github/workflows/, and set the variable
# PREDALIGN_PACKAGE to what pip should install: the address of a predalign wheel, or of its git repository.
name: Review documents
on:
  pull_request:
    paths: ["**.md", "**.docx", "**.pdf"]
permissions:
  contents: read
  pull-requests: write
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - run: pipx install "$PACKAGE"
        env:
          PACKAGE: ${{ vars.PREDALIGN_PACKAGE }}
      # The checkout is the pull request merged into its base, so its first parent is the text before the change.
      - name: Compare
        run: |
          git config difftool.review.cmd 'predalign diff "$LOCAL" "$REMOTE" --output "$RUNNER_TEMP/changes.md"'
          git difftool --dir-diff --trust-exit-code --tool review HEAD^ HEAD -- '*.md' '*.docx' '*.pdf'
          cat "$RUNNER_TEMP/changes.md" >> "$GITHUB_STEP_SUMMARY"
      # A fork's run may not comment, and has only the summary.
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        run: gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/changes.md" --edit-last --create-if-none
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
