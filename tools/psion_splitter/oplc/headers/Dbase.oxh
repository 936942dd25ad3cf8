REM The functions of the DBASE OPX in ROM, version 1.00.

REM The OPX itself
CONST KUidOpxDBase&=&1000025B
CONST KOpxDBaseVersion%=$100

REM How a key orders its records
CONST KDbCompareNormal&=0
CONST KDbCompareFolded&=1
CONST KDbCompareCollated&=2
CONST KDbAscending&=1
CONST KDbDescending&=0

DECLARE OPX DBASE,KUidOpxDBase&,KOpxDBaseVersion%
  REM Keys
  DbNewKey&: :12
  DbDeleteKey:(key&) :4
  DbAddField:(key&,field$,order&) :1
  DbAddFieldTrunc:(key&,field$,order&,length&) :2
  DbIsUnique&:(key&) :10
  DbMakeUnique:(key&) :11
  DbSetComparison:(key&,comparison&) :14

  REM Indexes
  DbCreateIndex:(index$,key&,path$,table$) :3
  DbDropIndex:(index$,path$,table$) :5

  REM A table's fields
  DbGetFieldCount&:(path$,table$) :6
  DbGetFieldName$:(path$,table$,number&) :7
  DbGetFieldType&:(path$,table$,number&) :8

  REM Repair
  DbIsDamaged&:(path$) :9
  DbRecover:(path$) :13
END DECLARE
