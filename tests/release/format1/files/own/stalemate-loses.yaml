name: Stalemate Loses
extends: minichess
end: {stalemate: loss}
