REM The functions of the BMP OPX in ROM, version 1.00.

DECLARE OPX BMP,&10000258,$100
  REM Bitmaps from an MBM file
  BITMAPLOAD&:(path$,index&) :1
  BITMAPUNLOAD:(handle&) :2
  BITMAPDISPLAYMODE&:(handle&) :3

  REM Sprites; most of these act on the current one
  SPRITECREATE&:(window%,x&,y&,flags&) :4
  SPRITEUSE:(handle&) :10
  SPRITEDELETE:(handle&) :9
  SPRITEAPPEND:(microseconds&,bitmap&,mask&,invert&,dx&,dy&) :5
  SPRITECHANGE:(index&,microseconds&,bitmap&,mask&,invert&,dx&,dy&) :6
  SPRITEDRAW: :7
  SPRITEPOS:(x&,y&) :8
END DECLARE
