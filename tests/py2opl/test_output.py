import textwrap

from psion_splitter.oplc import Source, translate
from psion_splitter.py2opl import transpile
from py2opl.runner import write_sample


def test_names_comments_and_shape_are_kept(tmp_path):
    methods = '''
        def count_full(self, at_least: Int) -> Int:
            """Count the cells that are full."""
            full_cells = 0
            for slot in range(1, LIMIT + 1):
                # Empty cells never count.
                if self.excess(slot, at_least) >= 2 * 3 - 6:
                    full_cells += 1
                elif not self.ready:
                    break  # the rest are stale
            return full_cells

        @inline
        def excess(self, cell: Int, floor: Int) -> Int:
            return self.cells[cell] - floor
    '''
    expected = """
        REM Count the cells that are full.
        PROC CountFull%:(atLeast%)
          LOCAL fullCells%,slot%
          fullCells%=0
          slot%=1
          WHILE slot%<=KLimit%
            REM Empty cells never count.
            IF cells%(slot%)-atLeast%>=0
              fullCells%=fullCells%+1
            ELSEIF NOT ready%
              REM the rest are stale
              BREAK
            ENDIF
            slot%=slot%+1
          ENDWH
          RETURN fullCells%
        ENDP
    """
    assert textwrap.dedent(expected) in transpile(write_sample(tmp_path, methods), "Sample")


def test_large_computed_tables_are_spread_over_procedures(tmp_path):
    (tmp_path / "tables.py").write_text("SQUARES: tuple = tuple(n * n for n in range(9000))")
    (tmp_path / "large.py").write_text(
        "from .tables import SQUARES\n"
        "class Large:\n"
        "    def __init__(self) -> None:\n"
        "        self.squares: list[Long] = table(SQUARES)\n"
        "        self.spare: list[Int] = array(30000)\n"
    )
    opl = transpile(tmp_path / "large.py", "Large")
    module = translate([Source("large.opl", opl)], source_name="large.opl").module
    assert "squares&(9000)=80982001" in opl
    assert [len(procedure.globals) for procedure in module.procedures].count(1) == 2
