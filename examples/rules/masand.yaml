about: >
  When the piece that has just moved gives check, every other piece that it attacks or guards changes sides. Royal
  pieces never do, and a discovered check changes nothing.
rules:
  masand:
    after:
      if: any(observes(to, k) for k in them.royals)
      do:
        for: p in {q for q in pieces if not q.royal and observes(to, q)}
        do: convert(p, p.owner.opponent)
tests:
  - {fen: 7k/8/8/8/8/8/n7/1R5K, play: Rb2 Kg8 Rg2, board: 6k1/8/8/8/8/8/N5R1/7K}
